"""Passwords, cookies and tokens, and where they are kept."""
