"""Browse mode, and the hidden browser that renders pages for a run."""

from __future__ import annotations
