"""Files that ship with PagePluck: scripts for the page view, icons and the practice site."""
