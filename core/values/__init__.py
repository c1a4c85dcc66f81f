"""A column of text to numbers and dates, for the preview and the saved file alike."""
