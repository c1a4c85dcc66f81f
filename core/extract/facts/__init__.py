"""Finds the price, author and other facts of a page's main entity, on any site and with no selector."""
