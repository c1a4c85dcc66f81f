"""Start addresses and search inputs, as people type, paste and save them."""
