"""The manager's reports, as `parlor.tabular` data."""
