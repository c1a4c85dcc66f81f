"""Taking a script's answer from PySide6, which keeps a reference to each one for ever.

An answer may be a whole page, so a long run would otherwise hold every page that it has read.
"""

import ctypes
import sys
from collections.abc import Callable

from PySide6.QtCore import QTimer

_SHORT = 100


def freeing_answer(take: Callable[[str], None]) -> Callable[[object], None]:
    """Return a callback for `runJavaScript` that gives `take` the answer's text, and then frees it."""

    def callback(answer: object) -> None:
        if not isinstance(answer, str) or len(answer) < _SHORT:
            take(answer if isinstance(answer, str) else "")
            return
        # `take` gets a copy, so that any other reference to the original is PySide6's.
        take(answer[:1] + answer[1:])
        pair = [answer, object()]
        QTimer.singleShot(0, lambda: _drop_stray_reference(pair))

    return callback


def _drop_stray_reference(pair: list[object]) -> None:
    """Drop one reference to the first object, if it has one more than the second, which only the list has."""
    own, usual = map(sys.getrefcount, pair)
    if own == usual + 1:
        ctypes.pythonapi.Py_DecRef(ctypes.py_object(pair[0]))
    pair.clear()
