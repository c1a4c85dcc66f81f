"""The bundle's program. It stands in for Python too: see `pagepluck.core.child_processes`."""

import multiprocessing
import os
import runpy
import sys

if sys.platform == "linux":
    # The loader has read this by now. A spreadsheet program that we open must not get our libraries.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if "LD_LIBRARY_PATH_ORIG" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    # Our own children therefore have to set it again.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

multiprocessing.freeze_support()
module = "pagepluck.core.cli"
if sys.argv[1:3] == ["-P", "-m"]:
    module = sys.argv[3]
    del sys.argv[1:4]
runpy.run_module(module, run_name="__main__")
