"""In the wheel this is the top-level `modtest`, so that it can be imported from any folder.

It puts the game's folder first on sys.path, and gives way to the real modtest.py, which is there.
"""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).with_name("glassarena")))
del sys.modules[__name__]
importlib.import_module(__name__)
