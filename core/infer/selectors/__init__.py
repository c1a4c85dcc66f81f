"""Writes XPath and CSS selectors for one node, rated by how well they hold on other pages."""
