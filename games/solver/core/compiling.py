"""How the solver's inner loops become machine code."""

import hashlib
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import llvmlite.binding  # type: ignore[import-untyped]
import numba
import numpy as np
from numba.core.caching import FunctionCache

# One element of a structured array. Compiled code reads its fields as attributes.
Record: TypeAlias = Any
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Compiled code never allocates, so reference counting (_nrt) would only slow it down.
_njit: Any = partial(numba.njit, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)

# On x86, LLVM turns conditional moves into branches. Ours depend on the cards, so the processor
# guesses them wrong, and the search is a fifth slower.
if platform.machine() in ("x86_64", "AMD64"):
    llvmlite.binding.set_option("", "-x86-cmov-converter=false")


def record_type(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


def inlined(function: _Function) -> _Function:
    """Compile a function that only other compiled functions call."""
    compiler = _njit(forceinline=True, no_cpython_wrapper=True)
    return cast(_Function, compiler(function))


def entry_point(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep the result on disk if anywhere is writable."""
    dispatcher = _njit(nogil=True)(function)
    with suppress(RuntimeError):
        dispatcher._cache = _PackageCache(function)  # type: ignore[no-untyped-call]
    return cast(_Function, dispatcher)


@inlined
def fill(array: Array, value: int) -> None:
    for index in range(len(array)):
        array[index] = value


class _PackageCache(FunctionCache):
    """Numba's own cache watches one file, and misses edits to what is inlined from others."""

    def _index_key(self, signature: object, codegen: object) -> object:
        sources = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
        key = super()._index_key(signature, codegen)  # type: ignore[no-untyped-call]
        return key, hashlib.sha256(b"".join(sources)).digest()
