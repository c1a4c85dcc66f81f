"""Facts of a page's main thing, such as its price or its author, found on any site with no selector."""
