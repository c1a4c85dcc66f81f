"""Reading from a job's history what tells its rows apart."""

from typing import NamedTuple

from pagepluck.core.export import Target
from pagepluck.core.jobs.commit_and_undo import current_history
from pagepluck.core.jobs.history_columns import ADDRESS


class KeyInUse(NamedTuple):
    """What a job's rows were told apart by when they were last saved."""

    columns: tuple[str, ...]
    has_address: bool
    """The address of each row's page is part of the key."""
    has_link: bool
    """Each row's link comes before the key."""


def read_key_in_use(output: Target) -> KeyInUse | None:
    """Return None if the job has saved no rows yet."""
    with current_history(output) as history:
        if history is None or not (slots := history.fact("key")):
            return None
        columns = history.columns
        names = tuple(columns[slot].name for slot in slots if slot != ADDRESS)
        return KeyInUse(names, ADDRESS in slots, bool(history.fact("pairs_by_link")))
