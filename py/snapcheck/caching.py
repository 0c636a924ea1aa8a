"""`functools.lru_cache`, keeping the function's signature for the type checker."""

from collections.abc import Callable
from functools import lru_cache  # noqa: TID251
from typing import Any, cast


def cache_results[F: Callable[..., Any]](max_size: int) -> Callable[[F], F]:
    """Return a decorator that caches the `max_size` most recently used results."""
    return cast(Callable[[F], F], lru_cache(maxsize=max_size))
