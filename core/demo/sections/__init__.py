"""The sections of the practice site. A module here that has a `SECTION` is served, and listed in the menu."""
