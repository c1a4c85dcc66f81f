"""Everything that is sent and received."""
