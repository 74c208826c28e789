"""Raw SQL, for the few paths where building models would cost more than the query."""

from collections.abc import Mapping, Sequence, Sized
from datetime import datetime
from itertools import chain
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def placeholders(values: Sized) -> str:
    """PostgreSQL refuses an empty list, and NULL matches nothing."""
    return ",".join(["%s"] * len(values)) or "NULL"


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], tail: str
) -> list[tuple[Any, ...]]:
    """``tail`` is the ON CONFLICT clause, and RETURNING if wanted; both databases share them."""
    quote = connection.ops.quote_name
    row = f"({placeholders(columns)})"
    return execute(
        f"INSERT INTO {quote(model._meta.db_table)} ({','.join(map(quote, columns))}) "
        f"VALUES {','.join([row] * len(rows))} {tail}",
        list(chain.from_iterable(rows)),
    )


def find_rows(model: type[M], keys: Sequence[Any]) -> dict[Any, M]:
    meta = model._meta
    sql = f"SELECT * FROM {meta.db_table} WHERE {meta.pk.column} IN ({placeholders(keys)})"
    return {row.pk: row for row in model._default_manager.raw(sql, keys)} if keys else {}


def find_row(model: type[M], key: object) -> M | None:
    return find_rows(model, [key]).get(key)


def update_row(model: type[models.Model], key: object, values: Mapping[str, object]) -> bool:
    """False if there is no such row."""
    meta = model._meta
    adapt = connection.ops.adapt_datetimefield_value
    stored = [adapt(value) if isinstance(value, datetime) else value for value in values.values()]
    assignments = ", ".join(f"{column} = %s" for column in values)
    sql = f"UPDATE {meta.db_table} SET {assignments} WHERE {meta.pk.column} = %s RETURNING 1"
    return bool(execute(sql, [*stored, key]))


def execute(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []
