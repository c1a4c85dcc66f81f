import os
import sys
from pathlib import Path

from pagepluck.core.cli import main

# A program that Windows starts without a console, such as the window's own, has no streams.
sys.stdin = sys.stdin or Path(os.devnull).open(encoding="utf-8")  # noqa: SIM115
sys.stdout = sys.stdout or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
sys.stderr = sys.stderr or sys.stdout
sys.exit(main())
