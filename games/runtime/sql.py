"""Raw SQL, for the few paths where building models would cost more than the query."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import connection, models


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


def execute(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall()) if cursor.description else []
