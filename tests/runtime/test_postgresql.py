import pytest
from django.db import connection

from games.runtime.database.sql import fetch


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite compiles no queries")
def test_no_query_waits_to_be_compiled(db):
    assert fetch("SHOW jit", []) == [("off",)]
