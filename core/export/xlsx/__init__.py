"""Writing Excel workbooks."""
