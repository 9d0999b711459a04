"""The `glassarena` command, and `python -m glassarena`. In the wheel, this file is __main__.py."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent))
    import main as program

    return program.main()


if __name__ == "__main__":
    sys.exit(main())
