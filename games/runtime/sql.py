"""Writes in plain SQL, for the few paths where building models would cost more than the query."""

from collections.abc import Mapping, Sequence, Sized
from datetime import date, datetime
from itertools import chain
from typing import Any

from django.db import connection, models


def placeholders(values: Sized) -> str:
    return ",".join(["%s"] * len(values))


def stored(value: object) -> object:
    """As the database takes it."""
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], tail: str = ""
) -> list[tuple[Any, ...]]:
    """``tail`` is the ON CONFLICT clause, and RETURNING if wanted; both databases share them."""
    if not rows:
        return []
    names = ",".join([f'"{column}"' for column in columns])
    values = ",".join([f"({placeholders(columns)})"] * len(rows))
    return execute(
        f"INSERT INTO {model._meta.db_table} ({names}) VALUES {values} {tail}",
        list(chain.from_iterable(rows)),
    )


def upsert_rows(
    model: type[models.Model],
    unique: Sequence[str],
    others: Sequence[str],
    rows: Sequence[Sequence[Any]],
) -> None:
    changes = ",".join([f"{column} = excluded.{column}" for column in others])
    tail = f"ON CONFLICT ({','.join(unique)}) DO UPDATE SET {changes}"
    insert_rows(model, [*unique, *others], rows, tail)


def update_row(model: type[models.Model], key: object, values: Mapping[str, object]) -> bool:
    """False if there is no such row."""
    meta = model._meta
    assignments = ", ".join([f"{column} = %s" for column in values])
    sql = f"UPDATE {meta.db_table} SET {assignments} WHERE {meta.pk.column} = %s RETURNING 1"
    return bool(execute(sql, [*map(stored, values.values()), key]))


def delete_rows(model: type[models.Model], keys: Sequence[Any]) -> None:
    """Sends no signals, and follows no relations."""
    meta = model._meta
    if keys:
        sql = f"DELETE FROM {meta.db_table} WHERE {meta.pk.column} IN ({placeholders(keys)})"
        execute(sql, keys)


def execute(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        # psycopg's `description` would also tell, but builds an object for each column.
        return cursor.fetchall() if sql.startswith("SELECT") or " RETURNING " in sql else []
