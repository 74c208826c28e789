"""Django REST framework, with msgspec types for bodies, so that one type parses and documents."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import IO, Any, TypeVar

import msgspec
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.runtime import languages
from games.runtime.database.outages import is_outage
from games.runtime.limits import RateLimited

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., Any])

logger = logging.getLogger(__name__)
_REFERENCE = "#/components/schemas/{name}"
_documented_types: list[Any] = []
_STATUS = {
    "malformed": 400,
    "misconfigured": 400,
    "forbidden": 403,
    "account_deleted": 403,
    "csrf": 403,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "server_error": 500,
    "unavailable": 503,
}


class Problem(msgspec.Struct):
    """Why a request was refused."""

    code: str
    message: str


def unavailable() -> Refusal:
    return Refusal(
        "unavailable", phrase("The server cannot save or load just now. Try again shortly.")
    )


def as_refusal(error: Exception) -> Refusal | None:
    if is_outage(error):
        logger.warning("The database failed a request: %s", error)
        return unavailable()
    return error if isinstance(error, Refusal) else None


def status_for(code: str) -> int:
    """Any other code means that the game's state forbids the request."""
    return _STATUS.get(code, 409)


class RawJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        return stream.read()


class JSONRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else languages.encoder(languages.active()).encode(data)


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type


def raw_body(request: Request) -> bytes:
    data: object = request.data
    return data if isinstance(data, bytes) else b"{}"


def body(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(raw_body(request), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            "malformed", phrase("That request could not be read: %(error)s", error=str(error))
        ) from error


def query(parameters: Mapping[str, Any], shape: type[T]) -> T:
    try:
        given = {name: parameters[name] for name in parameters if parameters[name]}
        return msgspec.convert(given, shape, strict=False)
    except msgspec.ValidationError as error:
        name = str(error).removesuffix("`").partition(" - at `$.")[2]
        if name == "page":
            raise Refusal("malformed", phrase("There is no such page of this list.")) from error
        raise Refusal(
            "malformed", phrase("This address has a bad “%(name)s”.", name=name)
        ) from error


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    # Importing DRF's views loads its settings, which name this module.
    from rest_framework.views import exception_handler

    if refusal := as_refusal(error):
        headers = {"Retry-After": str(refusal.wait)} if isinstance(refusal, RateLimited) else None
        problem = Problem(refusal.code, refusal.message)
        return Response(problem, status_for(refusal.code), headers=headers)
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = Problem(str(detail.code), str(detail))
    return response


def _schema(shape: Any) -> dict[str, Any]:
    _documented_types.append(shape)
    return msgspec.json.schema_components([shape], ref_template=_REFERENCE)[0][0]


def problem_response(*other_shapes: Any) -> OpenApiResponse:
    schemas = [_schema(shape) for shape in (*other_shapes, Problem)]
    return OpenApiResponse({"anyOf": schemas} if other_shapes else schemas[0], "Refused.")


def documented(
    name: str,
    summary: str,
    *,
    takes: Any = None,
    asks: type[msgspec.Struct] | None = None,
    gives: Any = None,
    status: int = 200,
    refuses: Sequence[Any] = (),
    methods: Sequence[str] | None = None,
) -> Callable[[View], View]:
    """Describe an endpoint by its body, its query string and its answer."""
    parameters = []
    if asks:
        fields = msgspec.json.schema_components([asks])[1][asks.__name__]["properties"]
        parameters = [OpenApiParameter(field, schema) for field, schema in fields.items()]
    return extend_schema(
        operation_id=name,
        summary=summary,
        methods=methods,
        parameters=parameters,
        request={"application/json": _schema(takes)} if takes else None,
        responses={
            status: OpenApiResponse(_schema(gives) if gives else None, "Done."),
            "default": problem_response(*refuses),
        },
    )


def add_components(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """drf-spectacular's hook: define the types that the endpoints refer to."""
    components = msgspec.json.schema_components(_documented_types, ref_template=_REFERENCE)[1]
    result["components"].setdefault("schemas", {}).update(components)
    return result
