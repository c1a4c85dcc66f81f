"""Comparing a value with one that was stored before style sheets were read."""


def lacks_only_hidden_text(old: str, new: str) -> bool:
    """Whether `new` may be `old` without some stretches, such as words that the page hides."""
    remaining = iter("".join(old.split()))
    return bool(new) and all(sign in remaining for sign in "".join(new.split()))
