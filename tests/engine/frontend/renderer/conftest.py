from pathlib import Path

import pytest

from tests.easel import RENDERERS, Easel

# A white bar that points along +x, with a painted tip.
BAR = """<svg xmlns="http://www.w3.org/2000/svg" width="32" height="8">
<rect width="24" height="8" fill="#fff"/><rect x="24" width="8" height="8" fill="#FF00FF"/></svg>"""
DOT = """<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
<circle cx="4" cy="4" r="4" fill="#ff00ff"/></svg>"""


@pytest.fixture
def assets(tmp_path: Path) -> Path:
    (tmp_path / "sprites").mkdir()
    (tmp_path / "sprites/bar.svg").write_text(BAR)
    (tmp_path / "sprites/dot.svg").write_text(DOT)
    return tmp_path


@pytest.fixture(params=RENDERERS)
def easel(request, assets):
    """Each renderer in turn."""
    made = Easel(request.param, assets)
    yield made
    made.close()
