"""Text in pixels: measuring, wrapping and drawing, with colour codes."""

import re
from importlib.resources import files
from typing import NamedTuple

import pygame

from engine.api.canvas import Font, TextStyle
from engine.common.geometry import XY
from engine.common.maps.level import Colour
from engine.common.text import one_line, runs
from engine.frontend.renderer.software.blits import (
    AnchoredPicture,
    Blit,
    FadedCopies,
    anchored_bytes,
    cropped,
)
from engine.frontend.renderer.software.cache import ENTRY_OVERHEAD, MEGABYTE, Cache
from engine.frontend.renderer.software.pixels import transparent

MAX_EM = 512  # pixels
PIECE_WIDTH = 4096  # pixels; longer text is drawn in pieces, and only those in view
TAB = "    "
RIM_COLOUR = (4, 6, 10)
RIM_ALPHA = 96  # of each of the copies that make up the rim
RIM_PER_EM = 1 / 22

OPEN_FONTS = 32
LAYOUT_BUDGET = 2 * MEGABYTE
PICTURE_BUDGET = 4 * MEGABYTE

_FILES = {
    Font.REGULAR: ("fontpkg_play", "Play-Regular.ttf"),
    Font.BOLD: ("fontpkg_play", "Play-Bold.ttf"),
    Font.MONO: ("fontpkg_jetbrains_mono", "JetBrainsMono[wght].ttf"),
}
_CODE = re.compile(r"\^[0-7]")
_LETTER = re.compile(r"\^[0-7]|.", re.DOTALL)  # a code is never split

SizedFont = tuple[Font, int]  # a font, and its em in pixels


class _TextPiece(NamedTuple):
    """A part of a line that is in one colour, and is rendered as one picture."""

    text: str
    colour: Colour | None
    left: int
    right: int


class _TextLayout(NamedTuple):
    pieces: list[_TextPiece]
    width: int
    middle: float  # pixels from the top of a piece to half way up its capitals
    weight: int  # bytes, roughly


def sized_font(style: TextStyle, scale: float) -> SizedFont:
    em = round(style.size * scale)
    return style.font, 1 if em < 1 else MAX_EM if em > MAX_EM else em


class TextPainter:
    """Measures, wraps and renders text, and caches all three."""

    def __init__(self, fades: FadedCopies) -> None:
        self._fades = fades
        pygame.font.init()
        self._fonts = Cache(_open_font, OPEN_FONTS)
        self._layouts = Cache(self._lay_out, LAYOUT_BUDGET, lambda layout: layout.weight)
        self._wrapped = Cache(self._wrap, LAYOUT_BUDGET, _lines_bytes)
        self._pictures = Cache(self._render, PICTURE_BUDGET, anchored_bytes)

    def width(self, text: str, face: SizedFont) -> int:
        return self._layouts[text, face].width

    def wrap(self, text: str, face: SizedFont, width: float) -> list[str]:
        return list(self._wrapped[text, face, width])

    def line(
        self, text: str, at: XY, face: SizedFont, style: TextStyle, alpha_step: int, room: int
    ) -> list[Blit]:
        """The blits for a line of text, less the pieces outside a surface `room` pixels wide."""
        pieces, width, middle, _ = self._layouts[text, face]
        x, y = round(at[0] - width * style.align), round(at[1] - middle)
        rim = _rim_width(face) if style.shadow else 0
        blits: list[Blit] = []
        for piece, colour, left, right in pieces:
            if x + right > 0 and x + left < room:
                picture, dx, dy = self._pictures[piece, face, colour or style.colour, rim]
                blits.append((self._fades.of(picture, alpha_step), (x + left + dx, y + dy)))
        return blits

    def _lay_out(self, key: tuple[str, SizedFont]) -> _TextLayout:
        text, face = key
        font = self._fonts[face]
        letters = PIECE_WIDTH // face[1]
        pieces, left = [], 0
        for colour, run in runs(one_line(text).replace("\t", TAB)):
            for start in range(0, len(run), letters):
                piece = run[start : start + letters]
                if width := font.size(piece)[0]:
                    pieces.append(_TextPiece(piece, colour, left, left + width))
                    left += width
        capital = font.metrics("H")[0]
        capital_height = capital[3] if capital else face[1]
        weight = ENTRY_OVERHEAD * (1 + len(pieces)) + 4 * len(text)
        return _TextLayout(pieces, left, font.get_ascent() - capital_height / 2, weight)

    def _render(self, key: tuple[str, SizedFont, Colour, int]) -> AnchoredPicture:
        text, face, colour, rim = key
        font = self._fonts[face]
        letters = font.render(text, True, colour)
        if not rim:
            return cropped(letters, 0, 0)
        dark = font.render(text, True, RIM_COLOUR)
        dark.set_alpha(RIM_ALPHA)
        picture = transparent((letters.width + 2 * rim, letters.height + 2 * rim))
        picture.fblits([(dark, (x * rim, y * rim)) for x in range(3) for y in range(3)])
        picture.blit(letters, (rim, rim))
        return cropped(picture, rim, rim)

    def _wrap(self, key: tuple[str, SizedFont, float]) -> list[str]:
        text, face, width = key
        lines, code = [], ""
        for paragraph in text.split("\n"):
            for line in self._break(paragraph, face, width):
                lines.append(code + line)
                code = [code, *_CODE.findall(line)][-1]
        return lines

    def _break(self, paragraph: str, face: SizedFont, width: float) -> list[str]:
        def fits(text: str) -> bool:
            return self._lay_out((text, face)).width <= width

        if fits(paragraph):
            return [paragraph]
        lines: list[str] = []
        for word in paragraph.split(" "):
            if lines and fits(joined := f"{lines[-1]} {word}"):
                lines[-1] = joined
            elif fits(word):
                if word or not lines:
                    lines.append(word)
            else:
                lines.append("")
                for letter in _LETTER.findall(word):
                    if lines[-1] and not fits(lines[-1] + letter):
                        lines.append("")
                    lines[-1] += letter
        return lines


def _open_font(face: SizedFont) -> pygame.Font:
    package, name = _FILES[face[0]]
    return pygame.Font(str(files(package) / "files" / name), face[1])


def _rim_width(face: SizedFont) -> int:
    return max(1, round(face[1] * RIM_PER_EM))


def _lines_bytes(lines: list[str]) -> int:
    return sum(ENTRY_OVERHEAD + 4 * len(line) for line in lines)
