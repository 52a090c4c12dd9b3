"""What the requests of the builder and the editor have in common."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from fastapi import Request, Response
from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool

from tischrunde.core.files import explain
from tischrunde.core.text import Text, UserError
from tischrunde.server.web import json_response, read_body

W = TypeVar("W", bound=BaseModel)
Answer = dict[str, Any]
Handler = Callable[[Request, bytes], Answer | Response]


def endpoint(handler: Handler, limit: int) -> Callable[[Request], Awaitable[Response]]:
    """Reads a body of at most so many bytes, and works out the answer in a thread."""

    def respond(request: Request, body: bytes) -> Response:
        answer = handler(request, body)
        return answer if isinstance(answer, Response) else json_response(answer)

    async def handle(request: Request) -> Response:
        return await run_in_threadpool(respond, request, await read_body(request, limit))

    return handle


def read_wish(model: type[W], body: bytes) -> W:
    """Only our own validators' complaints are of use to a user."""
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        is_worded = error.errors()[0]["type"] == "value_error"
        raise UserError(explain(error)[0] if is_worded else Text("This request is not allowed.")) from None
