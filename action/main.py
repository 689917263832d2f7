"""Runs fltool from the Action's own checkout, so that Action, code and models always match."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from fltool.github.action.steps import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
