"""Pure: statistics, Rate and the $ balance. docs/standings.md defines each figure."""
