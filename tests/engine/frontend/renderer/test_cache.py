from engine.frontend.renderer.cache import Cache


def test_a_cache_keeps_what_is_in_use_and_forgets_the_rest() -> None:
    made: list[int] = []

    def make(key: int) -> int:
        made.append(key)
        return key

    cache = Cache(make, budget=100, weigh=lambda _: 10)
    for key in range(1, 1000):
        assert (cache[0], cache[key]) == (0, key)
    assert made.count(0) == 1

    made.clear()
    for key in range(999, 0, -1):
        assert cache[key] == key
    assert 999 - len(made) <= 20
