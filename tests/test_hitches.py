"""The arithmetic of the benchmark of a long match's frames."""

from tests.bench.hitches import histogram, summary

COSTS = [4.0] * 190 + [5.5] * 9 + [40.0]


def test_the_summary_is_in_multiples_of_the_median():
    assert summary(COSTS).endswith(
        "median 4.00 ms; 99th percentile 1.38 and longest 10.00 times the median"
    )


def test_the_histogram_counts_every_frame_and_shows_even_a_single_one():
    rows = {line[:14].strip(): line[14:].split() for line in histogram(COSTS)}
    assert rows["1.00 to 1.25"] == ["190", "#" * 40]
    assert rows["1.25 to 1.50"] == ["9", "##"]
    assert rows["5.00 or more"] == ["1", "#"]
    assert sum(int(row[0]) for row in rows.values()) == len(COSTS)
