"""The screens for looking back: history and reports."""
