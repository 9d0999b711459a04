"""The installed `glassarena` command. In the wheel, this file is glassarena/__init__.py."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent))
    import main as program

    return program.main()
