import pygame
import pytest

from engine.api.canvas import Font, TextStyle
from engine.frontend.renderer.fonts import MISSING, FontFinder, own_typeface
from tests.easel import Easel

NAMES = ["さくら", "山田", "김민준", "محمد", "שלום", "สมชาย"]


def picture(text):
    easel = Easel()
    easel.canvas((200, 60)).text(text, (5, 30), TextStyle(30))
    return pygame.surfarray.array3d(easel.picture())


def need_a_font_for(text):
    if any(drawn == MISSING for drawn, _ in FontFinder().assign(text, Font.REGULAR)):
        pytest.skip("no installed font has this script")


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_is_visible(name):
    assert picture(name).any()


@pytest.mark.parametrize("found", [None, __file__], ids=["no fonts", "a damaged font"])
def test_a_character_that_no_font_has_is_a_box(monkeypatch, found):
    monkeypatch.setattr(pygame.font, "match_font", lambda *_, **__: found)
    assert picture("山田").any()
    assert (picture("山田 WINS") == picture(f"{MISSING * 2} WINS")).all()


def test_the_system_is_not_searched_for_what_our_own_fonts_have(monkeypatch):
    monkeypatch.delattr(pygame.font, "match_font")
    typefaces = {typeface for _, typeface in FontFinder().assign("Zoë Жук", Font.BOLD)}
    assert typefaces == {own_typeface(Font.BOLD)}


def test_the_first_letter_of_a_hebrew_name_is_on_the_right():
    need_a_font_for("של")
    red, green, _ = picture("^1ש^2ל").sum(axis=1).astype(int).T
    assert (red > green).nonzero()[0].min() > (green > red).nonzero()[0].mean()


def test_arabic_letters_join():
    need_a_font_for("محمد")
    columns = picture("محمد").any(axis=(1, 2)).nonzero()[0]
    apart = picture("\u200c".join("محمد")).any(axis=(1, 2)).nonzero()[0]
    assert len(columns) == columns[-1] - columns[0] + 1  # no gap
    assert len(apart) < apart[-1] - apart[0] + 1
