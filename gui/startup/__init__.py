"""What is settled once for each start: Chromium's flags, the language and the catching of faults."""
