"""Saying where in a map something went wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.common.maps.level import MapError


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Turn a failure into a MapError that starts with `place`. Nested uses spell out a path."""
    try:
        yield
    except MapError as error:
        raise MapError(" ".join(f"{place}: {error}".splitlines())) from error
    except KeyError as error:
        raise MapError(f"{place}: has no {error}; save it again in Tiled") from error
    except Exception as error:  # pytiled_parser and its decompressors have no one error type
        raise MapError(f"{place}: cannot be read ({error})") from error
