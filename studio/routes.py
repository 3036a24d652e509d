"""Plain functions as routes. Each runs in a thread, and takes the parts of its path, query and JSON by name."""

import asyncio
import inspect
import json
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, get_origin

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from .. import jobs
from ..solver import HitoriError, InputError

_PATIENCE = 1  # seconds that a request still gets once the server is closing


class Routes:
    def __init__(self, told: Callable[..., str]) -> None:
        self.all: list[Route] = []
        self.is_closing: Callable[[], bool] = lambda: False
        self.told = told

    def add(self, line: str, function: Callable[..., Any], *, cancellable: bool = False) -> None:
        """`line` is a method and a path. A `cancellable` function is stopped once the page no longer waits for it."""
        method, path = line.split()

        async def endpoint(request: Request) -> Response:
            try:
                result, status = await self._answer(request, function, cancellable), 200
            except (HitoriError, OSError) as error:
                result, status = {"error": error, "key": getattr(error, "key", ())}, 400
            except ClientDisconnect:
                return Response(status_code=204)
            if isinstance(result, Response):
                return result
            told = partial(self.told, screen=request.headers.get("screen", "make"))
            return Response(json.dumps(result, default=told), status, media_type="application/json")

        self.all.append(Route(f"/{path}", endpoint, methods=[method]))

    async def _answer(self, request: Request, function: Callable[..., Any], cancellable: bool) -> Any:
        arguments, given_up = await _arguments(request, function), threading.Event()
        work = asyncio.ensure_future(run_in_threadpool(_call, function, arguments, given_up))
        watch = asyncio.ensure_future(request.receive())
        watch.add_done_callback(lambda _: cancellable and given_up.set())
        try:
            while not (await asyncio.wait([work], timeout=_PATIENCE))[0]:
                if self.is_closing():
                    given_up.set()
                    return Response(status_code=503)
            return work.result()
        finally:
            watch.cancel()


def _call(function: Callable[..., Any], arguments: dict[str, Any], given_up: threading.Event) -> Any:
    try:
        with jobs.cancelled_by(given_up):
            return function(**arguments)
    except jobs.Cancelled:
        return Response(status_code=204)


async def _arguments(request: Request, function: Callable[..., Any]) -> dict[str, Any]:
    """Each must be of the type that the function declares. `content` is the body itself."""
    signature, body = inspect.signature(function), await request.body()
    try:
        given = {"content": body} if "content" in signature.parameters else json.loads(body or b"{}")
        arguments = signature.bind(**given, **request.query_params, **request.path_params).arguments
    except (ValueError, TypeError, RecursionError):
        raise InputError("the request is malformed") from None
    for name, value in arguments.items():
        declared = signature.parameters[name].annotation
        if not isinstance(value, get_origin(declared) or declared):
            raise InputError(f"the request's {name} is malformed")
    return arguments
