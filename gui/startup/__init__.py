"""What is settled once for each start: Chromium's flags, the graphics backend and the language."""
