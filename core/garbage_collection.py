"""Keeping the garbage collector's pauses short, in a process that a user waits for."""

import gc


def shorten_collection_pauses() -> None:
    """Skip what is imported so far, keep each young pass small, and make a full pass rare."""
    gc.freeze()
    gc.set_threshold(10_000, 2, 1000)
