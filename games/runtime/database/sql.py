"""Writes in plain SQL, for the few paths where building models would cost more than the query."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from datetime import date, datetime
from functools import cache
from typing import Any, TypeAlias

import msgspec
from django.db import connection, models

# Of strings without NUL, 64-bit integers, booleans, None, or what a JSON column holds.
Rows: TypeAlias = Sequence[Sequence[Any]]


def placeholders(values: Sized) -> str:
    return ",".join(["%s"] * len(values))


def stored(value: object) -> object:
    """The value in the form that the database driver takes."""
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Rows, on_conflict: str = ""
) -> None:
    if rows:
        execute(_insert(model._meta.db_table, *columns) + on_conflict, [_as_json(columns, rows)])


def insert_new_rows(model: type[models.Model], columns: Sequence[str], rows: Rows) -> set[Any]:
    """Skips each row whose key is taken. Returns the first column of the others."""
    tail = f"ON CONFLICT DO NOTHING RETURNING {columns[0]}"
    sql = _insert(model._meta.db_table, *columns) + tail
    return {first for (first,) in fetch(sql, [_as_json(columns, rows)])} if rows else set()


def _as_json(columns: Sequence[str], rows: Rows) -> str:
    """Rows go as one value, so that the statement is the same however many they are."""
    return msgspec.json.encode([dict(zip(columns, row, strict=True)) for row in rows]).decode()


@cache
def _insert(table: str, *columns: str) -> str:
    names = ",".join(f'"{column}"' for column in columns)
    if connection.vendor == "postgresql":
        source = f"{names} FROM json_populate_recordset(NULL::{table}, %s)"
    else:
        values = ",".join(f"json_extract(value, '$.{column}')" for column in columns)
        # Without a WHERE, SQLite would read ON CONFLICT as part of a join.
        source = f"{values} FROM json_each(%s) WHERE true"
    return f"INSERT INTO {table} ({names}) SELECT {source} "


def upsert_rows(
    model: type[models.Model],
    unique: Sequence[str],
    others: Sequence[str],
    rows: Rows,
) -> None:
    changes = ",".join([f"{column} = excluded.{column}" for column in others])
    tail = f"ON CONFLICT ({','.join(unique)}) DO UPDATE SET {changes}"
    insert_rows(model, [*unique, *others], rows, tail)


def update_row(
    model: type[models.Model], key: object, values: Mapping[str, object], returning: str
) -> Any:
    """Gives the column `returning`, or None if there is no such row."""
    sql = f"{_update(model, values)} RETURNING {returning}"
    found = fetch(sql, [*map(stored, values.values()), key])
    return found[0][0] if found else None


def update_rows(model: type[models.Model], columns: Sequence[str], rows: Rows) -> None:
    """Each row has those columns' values, and then its key."""
    with connection.cursor() as cursor:
        cursor.executemany(_update(model, columns), rows)


def _update(model: type[models.Model], columns: Iterable[str]) -> str:
    meta = model._meta
    assignments = ", ".join([f"{column} = %s" for column in columns])
    return f"UPDATE {meta.db_table} SET {assignments} WHERE {meta.pk.column} = %s"


def delete_rows(model: type[models.Model], keys: Sequence[Any]) -> None:
    """Sends no signals, and follows no relations."""
    meta = model._meta
    if keys:
        sql = f"DELETE FROM {meta.db_table} WHERE {meta.pk.column} IN ({placeholders(keys)})"
        execute(sql, keys)


def execute(sql: str, parameters: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


def fetch(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())
