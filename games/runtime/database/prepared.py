"""ORM queries that are compiled once. Django takes far longer to build a query than to run it."""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models.expressions import RawSQL

from games.runtime.database.sql import fetch, placeholders, stored

P = ParamSpec("P")
Row = TypeVar("Row", bound=tuple[Any, ...] | models.Model)
M = TypeVar("M", bound=models.Model)


class _Slot(NamedTuple):
    """Stands for the argument at this place."""

    place: int


class _Statement:
    def __init__(self, queryset: models.QuerySet[Any, Any]) -> None:
        self._compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, self._parameters = compiler.as_sql()
        # It is formatted twice: here with a mark for each value, and then by the driver.
        self._sql = sql.replace("%%", "%%%%")
        self._locks = queryset.query.select_for_update
        columns = [column for column, *_ in compiler.select or ()]
        self._converters = compiler.get_converters(columns)
        self._model = queryset.model if queryset.query.default_cols else None
        self._fields = [column.target.attname for column in columns] if self._model else []

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        # Django checks this only as it compiles.
        assert connection.in_atomic_block or not self._locks
        marks, values = [], list[object]()
        for parameter in self._parameters:
            value = arguments[parameter.place] if isinstance(parameter, _Slot) else parameter
            each = value if isinstance(value, list) else [value]
            marks.append(placeholders(each))
            values += map(stored, each)
        rows: Any = fetch(self._sql % tuple(marks), values)
        if self._converters:
            rows = map(tuple, self._compiler.apply_converters(rows, self._converters))
        if self._model:
            return [self._model.from_db(DEFAULT_DB_ALIAS, self._fields, row) for row in rows]
        return list(rows)


def prepared(build: Callable[P, models.QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Makes a function that returns a query, of models or of tuples, return its rows instead.

    `build` is given stand-ins for its positional arguments. It may only put them in filters, a
    list with `__in`, and must take nothing from the clock. It is given keyword arguments as they
    are, and runs again for each new set of those. No field converts or checks an argument, so a
    number from a user must first be known to fit in 64 bits.
    """

    @lru_cache(maxsize=32)
    def statement(empty: tuple[bool, ...], *shape: tuple[str, Any]) -> _Statement | None:
        stand_ins: list[Any] = [
            [] if is_empty else RawSQL("%s", [_Slot(place)]) for place, is_empty in enumerate(empty)
        ]
        try:
            return _Statement(build(*stand_ins, **dict(shape)))
        except EmptyResultSet:
            return None

    @wraps(build)
    def run(*arguments: P.args, **shape: P.kwargs) -> list[Row]:
        found = statement(tuple([each == [] for each in arguments]), *shape.items())
        return found.run(arguments) if found else []

    return run


def find_rows(model: type[M], keys: list[Any]) -> dict[Any, M]:
    return {row.pk: row for row in _with_keys(keys, model=model)}


def find_row(model: type[M], key: object) -> M | None:
    return next(iter(_with_keys([key], model=model)), None)


@prepared
def _with_keys(keys: list[Any], *, model: type[models.Model]) -> models.QuerySet[Any]:
    return model._default_manager.filter(pk__in=keys)
