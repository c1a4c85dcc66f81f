"""Where PagePluck keeps a user's runs, settings and log."""

import os
from pathlib import Path


def data_folder() -> Path:
    """Return the user's data folder, or the one that `PAGEPLUCK_DATA_DIR` names."""
    if chosen := os.environ.get("PAGEPLUCK_DATA_DIR"):
        return Path(chosen).absolute()
    from platformdirs import user_data_path

    return user_data_path("pagepluck", appauthor=False)
