"""The recipe on disk: New, Open and Save, and the copy that survives a crash."""
