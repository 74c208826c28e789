"""Raw SQL, for the few paths where building models would cost more than the query."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], tail: str
) -> list[tuple[Any, ...]]:
    """``tail`` is the ON CONFLICT clause, and RETURNING if wanted; both databases share them."""
    quote = connection.ops.quote_name
    row = f"({','.join(['%s'] * len(columns))})"
    return execute(
        f"INSERT INTO {quote(model._meta.db_table)} ({','.join(map(quote, columns))}) "
        f"VALUES {','.join([row] * len(rows))} {tail}",
        list(chain.from_iterable(rows)),
    )


def find_row(model: type[M], key: object) -> M | None:
    meta = model._meta
    sql = f"SELECT * FROM {meta.db_table} WHERE {meta.pk.column} = %s"
    return next(iter(model._default_manager.raw(sql, [key])), None)


def update_row(model: type[models.Model], key: object, values: Mapping[str, object]) -> None:
    meta = model._meta
    adapt = connection.ops.adapt_datetimefield_value
    stored = [adapt(value) if isinstance(value, datetime) else value for value in values.values()]
    assignments = ", ".join(f"{column} = %s" for column in values)
    execute(f"UPDATE {meta.db_table} SET {assignments} WHERE {meta.pk.column} = %s", [*stored, key])


def execute(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []
