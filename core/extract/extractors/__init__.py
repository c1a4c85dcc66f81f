"""What a column takes from its match."""
