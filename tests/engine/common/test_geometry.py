from engine.api import ZERO, Vec, snap


def test_a_plain_pair_on_either_side_is_a_vector_and_is_never_joined_on():
    vector, pair = Vec(3, 4), (1, 2)
    assert vector + pair == pair + vector == (4, 6) and 2 * vector == vector * 2 == (6, 8)
    assert (vector - pair, pair - vector) == ((2, 2), (-2, -2))


def test_a_vector_of_no_length_has_no_direction():
    assert not ZERO.normalized() and Vec(0, -2).normalized() == (0, -1)


def test_snap_rounds_to_eighths_as_the_wire_does():
    for sixteenths in (*range(-40, 40), 131_069, 131_071):
        for x in (sixteenths / 16, sixteenths / 16 + 1e-9):
            assert snap(Vec(x, -x)) == (round(x * 8) / 8, round(-x * 8) / 8)
