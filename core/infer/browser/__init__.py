"""From what the user does in Browse mode to what a run must do."""
