"""Gathering a page's evidence: its outline, its rows' identities, and the total that it states."""
