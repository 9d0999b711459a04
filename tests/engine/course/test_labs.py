"""Works out the answers to the lab exercises in docs/teaching.md, from the CSV alone."""

import csv
import re
from itertools import groupby
from statistics import mean, median

import pytest

import main

pytestmark = pytest.mark.slow

PAGE = (main.ROOT / "docs" / "teaching.md").read_text("utf-8")


@pytest.fixture
def lab(rig, monkeypatch, tmp_path_factory):
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))

    def run(number):
        assert not rig.run(f"exec lessons/lab{number}").err
        with (rig.home / f"lab{number}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run


def printed(number, within=0.1):
    """The figures in the last column of that lab's table. They are rounded."""
    found = re.findall(rf"^\| {number}[a-z] \|.*\*\*([\d.]+)\*\*.*\|$", PAGE, re.MULTILINE)
    return pytest.approx([float(each) for each in found], rel=within)


def where(rows, **values):
    return [row for row in rows if values.items() <= row.items()]


def column(rows, name):
    return [float(row[name]) for row in rows]


def test_lab_1_measures_a_link(lab):
    rows = [row for row in lab(1) if float(row["time_ms"]) > 1000 and row["fate"] != "in_flight"]
    up, down = (
        column(where(rows, direction=way, fate="delivered"), "delay_ms") for way in ("up", "down")
    )
    fates = [row["fate"] for row in where(rows, direction="down")]
    runs = [len([*run]) for fate, run in groupby(fates) if fate == "lost"]
    loss = 100 * len(where(rows, fate="lost")) / len(rows)
    assert [mean(up) + mean(down), (max(down) - min(down)) / 2, loss, mean(runs)] == printed(
        1, within=1 / 3
    )


def test_lab_2_prices_a_nail_under_each_model(lab):
    rows = [row for row in where(lab(2), direction="down") if float(row["time_ms"]) > 1000]
    seats = [where(rows, seat=seat) for seat in "123"]
    nails = {*re.findall(r"update nail (\d+)", " ".join(row["contents"] for row in seats[0]))}
    updates = [sum(row["contents"].count("update nail") for row in seat) for seat in seats]
    headers, payload = (sum(column(seats[0], name)) for name in ("header_bytes", "bytes"))
    added = 28 * len(seats[0])
    shares = 100 * headers / payload, 100 * (headers + added) / (payload + added)
    wire = [sum(column(seat, "bytes")) + 28 * len(seat) for seat in seats]
    each_nail = (each / len(nails) for each in updates)
    assert [len(nails), *each_nail, *shares, wire[2] / wire[0]] == printed(2)


def test_lab_3_times_a_repair(lab):
    rows = where(lab(3), seat="1", direction="down")
    sent = {row["sequence"]: float(row["time_ms"]) for row in rows}
    tries = {}
    for row in rows:
        for nail in re.findall(r"update nail (\d+)", row["contents"]):
            tries.setdefault(nail, []).append(row)
    late = [each for each in tries.values() if each[0]["fate"] == "lost"]
    waits = [sent[each[1]["sequence"]] - sent[each[0]["sequence"]] for each in late if each[1:]]
    arrived = " ".join(row["contents"] for row in where(rows, fate="delivered"))
    never = tries.keys() - {*re.findall(r"removal nail (\d+)", arrived)}
    assert [100 * len(late) / len(tries), median(waits), len(never)] == printed(3, within=1 / 3)
