"""X-ray's screen over some span, as a GIF."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.api.xray.history import TimeSpan
from engine.common.work import Work, counted, in_thread

FRAME_TIME = 0.05  # seconds; a GIF counts in hundredths
MAX_FRAMES = 400
MAX_SIZE = (1024, 768)  # pixels: a larger screen is scaled down to fit
SAMPLES = 6  # frames that the one palette is chosen from
FAINT = 5  # of 255
# The palette has common colours for the floor and its light, and vivid ones for small bright
# things. The last of its 256 means "as in the last frame".
COMMON_COLOURS, VIVID_COLOURS, UNCHANGED = 175, 80, 255
KEEP = 1  # a GIF's way to dispose of a frame: the next is drawn over it


class Frame(NamedTuple):
    size: tuple[int, int]
    pixels: bytes  # red, green and blue


def gif(span: TimeSpan, rate: float, draw: Callable[[float], Work[Frame]]) -> Work[bytes]:
    """`draw` gives the screen at a time. The GIF plays at `rate` times the match's speed.

    The game draws each frame, and a thread does the rest.
    """
    count = int((span.end - span.start) / rate / FRAME_TIME + 1e-6) + 1
    times = [span.start + index * FRAME_TIME * rate for index in range(count)]
    encoder = yield from in_thread(_Encoder)
    for time in times[:: -(-count // SAMPLES)]:
        yield from in_thread(partial(encoder.sample, (yield from draw(time))))
    yield from in_thread(encoder.choose_palette)
    for done, time in counted(times):
        yield done
        yield from in_thread(partial(encoder.add, (yield from draw(time))))
    return encoder.finish()


class _Encoder:
    """With one palette and no dithering, what stands still is the same in each frame, and free.

    Each frame is packed as it comes. Pillow holds Python's lock while it packs, so packing them all
    at the end would hold up the game, even from a thread.
    """

    def __init__(self) -> None:
        from PIL import GifImagePlugin, Image  # they are slow to import

        self._image = Image
        self._gif = GifImagePlugin
        self._samples: list[NDArray[np.uint8]] = []
        self._palette = Image.new("P", (1, 1))
        self._shown: NDArray[np.uint8] | None = None
        self._size: tuple[int, int] | None = None  # the first frame's, should the window be resized
        self._indices: NDArray[np.uint8] | None = None  # of `_shown`, in the palette
        self._parts: list[bytes] = []  # of the file

    def sample(self, frame: Frame) -> None:
        self._samples.append(self._pixels(frame)[::3, ::3])

    def choose_palette(self) -> None:
        sheet, how = self._image.fromarray(np.concatenate(self._samples)), self._image.Quantize
        common = sheet.quantize(COMMON_COLOURS, how.MEDIANCUT)
        vivid = sheet.quantize(VIVID_COLOURS, how.MAXCOVERAGE)
        self._palette.putpalette((common.getpalette() or []) + (vivid.getpalette() or []))

    def add(self, frame: Frame) -> None:
        """It leaves out changes that are too faint to see, such as the edge of a moving light."""
        pixels, shown = self._pixels(frame), self._shown
        if shown is not None:
            faint = np.maximum(pixels, shown) - np.minimum(pixels, shown) <= FAINT
            pixels = np.where(faint.all(2, keepdims=True), shown, pixels)
        self._shown = pixels
        picture = self._image.fromarray(pixels)
        undithered = self._image.Dither.NONE
        self._pack(np.asarray(picture.quantize(palette=self._palette, dither=undithered)))

    def finish(self) -> bytes:
        return b"".join([*self._parts, b";"])

    def _pack(self, indices: NDArray[np.uint8]) -> None:
        before, self._indices = self._indices, indices
        changes = indices if before is None else np.where(indices == before, UNCHANGED, indices)
        picture = self._image.fromarray(changes)
        picture.putpalette(bytes(self._palette.getpalette() or []).ljust(256 * 3, b"\0"))
        if before is None:
            self._parts += self._gif.getheader(picture, info={"loop": 0})[0]
        duration = round(FRAME_TIME * 1000)
        self._parts += self._gif.getdata(
            picture, duration=duration, transparency=UNCHANGED, disposal=KEEP
        )

    def _pixels(self, frame: Frame) -> NDArray[np.uint8]:
        picture = self._image.frombytes("RGB", *frame)
        picture.thumbnail(MAX_SIZE, self._image.Resampling.LANCZOS)
        self._size = self._size or picture.size
        return np.asarray(picture.resize(self._size))
