"""The page view: a script-free copy of the page, and the bridge to the picker in it."""
