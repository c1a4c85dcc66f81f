"""What a click in the window does to a level."""
