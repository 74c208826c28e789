"""How a lower app calls a higher one, which it may not import."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """Calls the one function that `freecell_site.wiring` has connected."""

    _target: Callable[P, T]

    def connect(self, target: Callable[P, T]) -> Callable[P, T]:
        self._target = target
        return target

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._target(*args, **kwargs)
