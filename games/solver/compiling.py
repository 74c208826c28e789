"""How the solver's inner loops become machine code."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

# One element of a structured array. Compiled code reads its fields as attributes.
Record: TypeAlias = Any
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Compiled code never allocates, so reference counting (_nrt) would only slow it down.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def record_type(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


def inlined(function: _Function) -> _Function:
    """Compile a function that only other compiled functions call."""
    compiler = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
    return cast(_Function, compiler(function))


def entry_point(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep the result on disk if anywhere is writable."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):
        dispatcher._cache = _PackageCache(function)
    return cast(_Function, dispatcher)


class _PackageCache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache watches one file, and misses edits to the functions inlined from others."""

    def _index_key(self, signature: object, codegen: object) -> object:
        sources = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
        compiled = b"".join(source for source in sources if b"@inlined" in source)
        return super()._index_key(signature, codegen), hashlib.sha256(compiled).digest()
