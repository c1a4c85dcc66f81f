"""Recognises the names of page numbers, offsets and cursors among keys and parameters."""

import re

from pagepluck.core.infer.data.column_names import words_of

# These match a name as lower-case words with single spaces.
_PAGE = re.compile(r"(?:cur(?:rent)? ?)?page ?(?:no|nr|num|number|index|id)?|p|pg|pn|paged")
_OFFSET = re.compile(r"(?:page )?offset|skip|from|start(?: ?(?:at|index|row))?")
_CURSOR = re.compile(r"cursor|token|after|continu|marker|^next$|scroll id")
_FROM_ROW = re.compile(r"since|before|until|(?:max|min|last) ")


def last_words(name: str) -> str:
    """Return the last part of a dotted name, such as `variables.pageNo`, as words."""
    return words_of(name.rpartition(".")[2])


def step_of(words: str, rows: int) -> int:
    """Return how much a counter of this name rises with each page of `rows` rows; 0 if it is no counter."""
    return 1 if _PAGE.fullmatch(words) else rows if _OFFSET.fullmatch(words) else 0


def is_counter(words: str) -> bool:
    return step_of(words, 1) > 0


def is_paging_parameter(name: str) -> bool:
    return is_counter(last_words(name)) or is_cursor(name) or bool(_FROM_ROW.match(last_words(name)))


def is_cursor(name: str) -> bool:
    """Whether a parameter's name is that of a cursor. An access token is none."""
    words = last_words(name)
    is_access = "token" in words and not re.search("page|next|contin|resum", words)
    return bool(_CURSOR.search(words)) and not is_access


def without_next(key: str) -> str:
    """Remove the "next" from a key: `nextPageToken` is sent back as `pageToken`."""
    bare = re.sub(r"^next[_-]?", "", key, flags=re.IGNORECASE)
    return bare[:1].lower() + bare[1:] if key.startswith("next") else bare
