"""The policies that every request goes through."""
