"""Helpers that observe what the real engine draws and plays."""

import pygame

from engine.frontend.renderer.canvas import ScaledCanvas


def picture(rig):
    """Draw one frame, and give its pixels as [x, y, channel]."""
    rig.shell.cvars.set("r_norefresh", "0")
    rig.step()
    rig.shell.cvars.set("r_norefresh", "1")
    return pygame.surfarray.array3d(rig.engine.frontend.surface).astype(int)


def part_of(pixels, left, top, right, bottom):
    """A rectangle of the picture, with its edges given as shares of the width and height."""
    width, height, _ = pixels.shape
    return pixels[int(left * width) : int(right * width), int(top * height) : int(bottom * height)]


def lettering(pixels):
    """Which pixels are as white as the HUD's text."""
    return pixels.min(axis=2) > 225


def calls(rig, monkeypatch, method):
    """The canvas and arguments of each call of a canvas's method in one frame."""
    seen, real = [], getattr(ScaledCanvas, method)

    def spy(canvas, *args, **keys):
        seen.append((canvas, *args))
        return real(canvas, *args, **keys)

    with monkeypatch.context() as patch:
        patch.setattr(ScaledCanvas, method, spy)
        patch.setattr(ScaledCanvas, "kept", lambda canvas, paint, *args: paint(canvas, *args))
        picture(rig)
    return seen


def texts(rig, monkeypatch):
    return [text for _, text, *_ in calls(rig, monkeypatch, "text")]


def scene(rig, monkeypatch):
    """The scene that the first seat draws in the next frame."""
    return calls(rig, monkeypatch, "scene")[0][1]


def shows(rig, monkeypatch, sprite):
    image = rig.view().media.image(sprite)
    return any(each.image == image for each in scene(rig, monkeypatch).sprites)


def listen(rig, monkeypatch):
    """A list that grows by (name, key) for each sound that any seat asks for."""
    heard, view = [], type(rig.view())
    real = view.play

    def spy(self, sound, origin=None, volume=1, key=None):
        heard.append((sound, key))
        real(self, sound, origin, volume, key)

    monkeypatch.setattr(view, "play", spy)
    return heard


def tell(rig, *args):
    """Send a server command to everyone."""
    rig.match.host.send_command(None, *args)
    return rig.step(2)
