"""How a function becomes an address of the review app."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pipelines.review import pictures
from pipelines.review.desk import Desk
from stepshot.errors import StepshotError

Query = TypeVar("Query", bound=BaseModel)


class TooLarge(StepshotError):
    pass


def route(method: str, path: str, kind: type[Query], answer: Callable[[Desk, Query, bytes], Any]) -> Route:
    """`answer` gets the validated query string and the body, and returns a response or its JSON."""

    async def endpoint(request: Request) -> Response:
        query = kind.model_validate(dict(request.query_params))
        result = await run_in_threadpool(answer, request.app.state.desk, query, await _body(request))
        return result if isinstance(result, Response) else JSONResponse(result)

    return Route(f"/api/{path}", endpoint, methods=[method])


async def _body(request: Request) -> bytes:
    refusal = TooLarge(f"the file is over the limit of {pictures.MAX_PHOTO_BYTES // 10**6} MB")
    if int(request.headers.get("content-length", 0)) > pictures.MAX_PHOTO_BYTES:
        raise refusal
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > pictures.MAX_PHOTO_BYTES:
            raise refusal
    return bytes(body)
