"""The REST API's OpenAPI schema, and a page made from it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from drf_spectacular.generators import SchemaGenerator


@cache
def _document() -> dict[str, Any]:
    document: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return document


def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_document())


def page(request: HttpRequest) -> HttpResponse:
    return render(request, "reference.html", {"reference": _reference()})


@cache
def _reference() -> SafeString:
    document = _document()
    endpoints = [
        _endpoint(method, path, operation)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]
    types = [
        {
            "name": name,
            "description": shape.get("description"),
            "fields": [
                (field, _describe(kind)) for field, kind in shape.get("properties", {}).items()
            ],
        }
        for name, shape in sorted(document["components"]["schemas"].items())
    ]
    return render_to_string("parts/reference.html", {"endpoints": endpoints, "types": types})


def _endpoint(method: str, path: str, operation: dict[str, Any]) -> dict[str, Any]:
    def shape_of(body: dict[str, Any]) -> SafeString | None:
        return next(
            (_describe(media["schema"]) for media in body.get("content", {}).values()), None
        )

    return {
        "method": method.upper(),
        "path": path,
        "summary": operation["summary"],
        "query": [
            (parameter["name"], _describe(parameter["schema"]))
            for parameter in operation.get("parameters", ())
            if parameter["in"] == "query"
        ],
        "takes": shape_of(operation.get("requestBody", {})),
        "gives": shape_of(next(iter(operation["responses"].values()))),
    }


def _describe(shape: dict[str, Any]) -> SafeString:
    if "$ref" in shape:
        return format_html('<a href="#{0}">{0}</a>', shape["$ref"].rpartition("/")[2])
    if "anyOf" in shape:
        return format_html_join(" or ", "{}", ([_describe(option)] for option in shape["anyOf"]))
    if "enum" in shape:
        return format_html_join(" or ", '<code>"{}"</code>', ([value] for value in shape["enum"]))
    if shape.get("items"):
        return format_html("list of {}", _describe(shape["items"]))
    if shape.get("additionalProperties"):
        return format_html("map of {}", _describe(shape["additionalProperties"]))
    return format_html("{}", shape.get("type", "anything"))
