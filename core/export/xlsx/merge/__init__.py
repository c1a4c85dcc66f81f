"""Refreshing a workbook in place: a three-way merge of what was written, what is there, and the new rows."""
