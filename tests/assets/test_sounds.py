import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).parents[2] / "assets/sounds"
FILES = sorted(FOLDER.glob("*.wav"))


def read(path):
    with wave.open(str(path)) as file:
        assert (file.getnchannels(), file.getsampwidth(), file.getframerate()) == (1, 2, 32_000)
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32_768


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_sound_has_headroom_no_offset_and_no_click_at_either_end(path):
    samples = read(path)
    assert 0.05 < np.abs(samples).max() <= 0.8
    assert abs(samples.mean()) < 0.002
    assert samples[0] == 0
    assert np.abs(samples[-32:]).max() < 0.001


def test_the_files_are_what_the_recipes_make(tmp_path):
    subprocess.run([sys.executable, FOLDER / "recipes.py", tmp_path], check=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == [path.name for path in FILES]
    for path in FILES:
        np.testing.assert_allclose(read(tmp_path / path.name), read(path), atol=1e-4)
