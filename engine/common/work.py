"""Long work that can be done a slice at a time: a generator that yields between its slices."""

import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

NAP = 0.001  # seconds between looks at a thread, when there is nothing else to do

# It yields the share of it that is done, from 0 to 1, or None while it only waits for a thread.
Work = Generator[float | None, None, T]


def counted(items: list[T]) -> Iterator[tuple[float, T]]:
    """Each item, with the share of them that came before it."""
    return ((index / len(items), each) for index, each in enumerate(items))


def in_thread(function: Callable[[], T]) -> Work[T]:
    """For a call that cannot be sliced, and that touches nothing that the game does."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(function)
    pool.shutdown(wait=False)  # so that cancelling the work does not wait for the call
    while not future.done():
        yield None
    return future.result()


def finish(work: Work[T]) -> T:
    """Do all of it now."""
    try:
        while True:
            if next(work) is None:
                time.sleep(NAP)
    except StopIteration as end:
        result: T = end.value
        return result
