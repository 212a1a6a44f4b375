"""The owner key: how a browser gets it, keeps it and shows it."""

import hashlib
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.cli.general.server import OPEN_BROWSER_VARIABLE
from core.studies.access import KEY_PARAMETER, is_owner_key, open_without_key, owner_key
from pages.components.common import workspace


def _cookie_name() -> str:
    # Cookies ignore ports, so two workspaces on one machine each need their own.
    return "pressbox_owner_" + hashlib.sha256(bytes(workspace().root)).hexdigest()[:8]


def _is_open(headers: Mapping[str, str]) -> bool:
    return open_without_key(workspace(), st.get_option("server.address"), headers)


def is_owner() -> bool:
    return is_owner_key(workspace(), st.context.cookies.get(_cookie_name())) or _is_open(st.context.headers)


class KeepOwnerKey:
    """Give the key, as a cookie, to a browser that shows it or that may enter without it.

    So the researcher who invites the first rater isn't locked out by doing so.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope) if scope["type"] == "http" else None
        cookie = None
        if request and request.method == "GET" and "text/html" in request.headers.get("accept", ""):
            cookie = await run_in_threadpool(_earned_cookie, request)
        if request is None or cookie is None:
            await self.app(scope, receive, send)
            return

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("set-cookie", cookie)
            await send(message)

        respond = self.app
        if KEY_PARAMETER in request.query_params:
            # Take the key out of the address bar.
            rest = request.url.remove_query_params(KEY_PARAMETER).query
            respond = RedirectResponse(
                "/" + request.url.path.lstrip("/\\") + (f"?{rest}" if rest else ""), 303
            )
        await respond(scope, receive, send_with_cookie)


def _earned_cookie(request: Request) -> str | None:
    if not (is_owner_key(workspace(), request.query_params.get(KEY_PARAMETER)) or _is_open(request.headers)):
        return None
    secure = "; Secure" if request.headers.get("x-forwarded-proto", request.url.scheme) == "https" else ""
    return (
        f"{_cookie_name()}={owner_key(workspace())}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax{secure}"
    )


@asynccontextmanager
async def announce(_app: Any) -> AsyncIterator[None]:
    """At start-up, say where the data is kept and how the owner gets in."""
    key, address = owner_key(workspace()), st.get_option("server.address")
    host = (
        "127.0.0.1" if address in (None, "0.0.0.0", "::") else f"[{address}]" if ":" in address else address
    )
    link = f"http://{host}:{st.get_option('server.port')}/?{KEY_PARAMETER}={key}"
    print(f"  Workspace: {workspace().root}\n  Owner key: {key}\n  Open as the owner: {link}")
    sys.stdout.flush()
    if os.environ.get(OPEN_BROWSER_VARIABLE):
        threading.Timer(0.5, webbrowser.open, [link]).start()
    yield
