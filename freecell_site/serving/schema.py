"""The API's schema, which is the same for everyone and takes 80 ms to work out."""

from functools import cache
from typing import Any

from drf_spectacular.generators import SchemaGenerator


class SchemaOnce(SchemaGenerator):
    def get_schema(self, request: Any = None, public: bool = False) -> Any:
        return _schema()


@cache
def _schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
