"""Expressions in plain words, and a short reference for those who write their own."""
