"""X-ray's screen over some span, as a GIF."""

from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from engine.api.xray import TimeSpan
from engine.common.errors import UserError

FRAME_TIME = 0.05  # seconds; a GIF counts in hundredths
MAX_FRAMES = 400
MAX_SIZE = (1024, 768)  # pixels: a larger screen is scaled down to fit
SAMPLES = 6  # frames that the one palette is chosen from
COLOURS = 255  # one more is left to mean "as in the last frame"


class Frame(NamedTuple):
    size: tuple[int, int]
    pixels: bytes  # red, green and blue


def write_gif(file: BinaryIO, span: TimeSpan, rate: float, draw: Callable[[float], Frame]) -> None:
    """`draw` gives the screen at a time. The GIF plays at `rate` times the match's speed."""
    from PIL import Image  # it is slow to import

    count = int((span.end - span.start) / rate / FRAME_TIME + 1e-6) + 1
    if count > MAX_FRAMES + 1:
        longest = MAX_FRAMES * FRAME_TIME * rate
        raise UserError(f"a GIF at this speed can show {longest:g} s: choose a part with xray_span")
    times = [span.start + index * FRAME_TIME * rate for index in range(count)]

    def picture(time: float) -> Image.Image:
        image = Image.frombytes("RGB", *draw(time))
        image.thumbnail(MAX_SIZE, Image.Resampling.LANCZOS)
        return image

    # With one palette and no dithering, what stands still is the same in each frame, and is free.
    samples = [picture(time) for time in times[:: -(-count // SAMPLES)]]
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, height * index))
    palette = sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture(it).quantize(palette=palette, dither=Image.Dither.NONE) for it in times)
    first.save(file, "GIF", save_all=True, append_images=rest, duration=FRAME_TIME * 1000, loop=0)
