"""Style sheets, as far as they change what a reader takes from a page."""
