"""The corners of the practice site. A module here that has a `CORNER` is served, and listed in the menu."""
