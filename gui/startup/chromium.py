"""Chromium's start-up flags. Call `prepare_chromium` before the QApplication is made."""

import os

_VARIABLE = "QTWEBENGINE_CHROMIUM_FLAGS"


def prepare_chromium(*more: str) -> None:
    flags = ["--disable-background-networking", "--log-level=3"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        # Chromium refuses to start as root with its sandbox on.
        flags.append("--no-sandbox")
    given = os.environ.get(_VARIABLE, "")
    os.environ[_VARIABLE] = " ".join([given, *more, *(flag for flag in flags if flag not in given)]).strip()
