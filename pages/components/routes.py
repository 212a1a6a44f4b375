"""Plain HTTP routes for raters' browsers. They need no session, so they work across a restart and cost no rerun."""

import json
import logging
import sqlite3
from collections.abc import Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

MAX_REQUEST_BYTES = 8 * 2**20


def json_route(path: str, handle: Callable[[Any], Response]) -> Route:
    """A route that gives each posted JSON value to `handle`, in a thread."""

    def answer(body: bytes) -> Response:
        try:
            message = json.loads(body)
            json.dumps(message, ensure_ascii=False).encode()  # SQLite can't store half a surrogate pair.
        except (ValueError, RecursionError):
            return Response(status_code=400)
        return handle(message)

    async def endpoint(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_REQUEST_BYTES:
                return Response(status_code=413)
        try:
            return await run_in_threadpool(answer, bytes(body))
        except sqlite3.OperationalError as error:
            # The disk is full or the database stayed locked. The browser keeps what it sent, and tries again.
            logging.getLogger(__name__).error("Raters' browsers are waiting to save: %s", error)
            return Response(status_code=503)

    return Route(path, endpoint, methods=["POST"])
