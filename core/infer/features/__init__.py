"""Describes a page and its nodes for inference: an index, labels, kinds of value, and weights."""
