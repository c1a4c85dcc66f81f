"""Turning a request that a person edits or pastes into a recipe's settings."""
