"""Documents: plain data in, a PDF or a spreadsheet out."""
