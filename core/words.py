"""Text for the user."""


def tr(text: str) -> str:
    """Marks a text for translation."""
    return text
