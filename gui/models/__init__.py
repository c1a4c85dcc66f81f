"""Qt item models over the page and the preview."""
