"""Interprets a click in the window as a change to a level."""
