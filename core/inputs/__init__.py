"""Reads a run's inputs: lists of addresses, tables of searches, sitemaps and cURL commands."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
