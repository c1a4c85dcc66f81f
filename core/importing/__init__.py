"""Turning Web Scraper's sitemaps into recipes."""
