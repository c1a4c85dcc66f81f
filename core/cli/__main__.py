import sys

from pagepluck.core.cli import main

sys.exit(main())
