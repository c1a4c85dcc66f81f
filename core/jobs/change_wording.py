"""Fitting a change's names and values on one line."""

import re

LONGEST = 80
_CONTEXT = 20


def cut(text: str, longest: int = LONGEST) -> str:
    """Return the text on one line. A long one ends after a word, with an ellipsis."""
    line = " ".join(text.split())
    if len(line) <= longest:
        return line
    end = line.rfind(" ", longest // 2, longest + 1)
    return f"{line[: end if end > 0 else longest]}…"


def cut_to_difference(old: str, new: str) -> tuple[str, str]:
    """Return both texts cut, and without their shared start where that would hide how they differ."""
    old, new = " ".join(old.split()), " ".join(new.split())
    shared = next((at for at, sign in enumerate(old) if sign != new[at : at + 1]), len(old))
    if max(len(old), len(new)) <= LONGEST or shared < LONGEST // 2:
        return cut(old), cut(new)
    start = max(old.find(" ", shared - _CONTEXT, shared) + 1, shared - _CONTEXT)
    return f"…{cut(old[start:])}", f"…{cut(new[start:])}"


def is_date(text: str) -> bool:
    """Whether a text is a date as the history stores it."""
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d(?:[ T][\d:.+-]+)?", text))
