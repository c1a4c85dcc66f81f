"""Servers and pages that tests share."""
