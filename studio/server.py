"""Listening on the loopback address, and putting the parts together."""

import mimetypes
import os
import secrets
import socket
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from .. import jobs
from ..formats import listening
from ..publish import EXTENSIONS
from ..solver import Grid, InputError, compiling
from .downloads import Downloads
from .folder import Folder
from .grading import Grading
from .guard import MAX_UPLOAD, Guard
from .making import Making
from .messages import told
from .routes import Routes
from .setting import Setting
from .tasks import Tasks

_LOOPBACK = "127.0.0.1"
_STATIC = Path(__file__).with_name("static")
_GRACE = 5  # seconds that a download gets at the end


def serve(
    folder: str | os.PathLike[str],
    *,
    port: int = 0,
    open_browser: bool = True,
    on_start: Callable[[str], object] = lambda address: None,
) -> None:
    """Until Ctrl-C. `on_start` gets the address, which holds the token. Port 0 is any that is free."""
    token = secrets.token_urlsafe(24)
    temporary = tempfile.TemporaryDirectory(prefix="hitori-studio-", ignore_cleanup_errors=True)
    with temporary as scratch, _listening(port) as listener:
        own, port, tasks = Folder(folder), listener.getsockname()[1], Tasks()
        routes = Routes(partial(told, own.root, Path(scratch)))
        app = Guard(_application(token, routes, own, tasks, Downloads(Path(scratch), tasks)), token, port)
        settings = uvicorn.Config(
            app, log_level="error", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=_GRACE
        )
        server = uvicorn.Server(settings)
        routes.is_closing = lambda: server.should_exit
        on_start(address := f"http://{_LOOPBACK}:{port}/{token}/")
        threading.Thread(target=_warm_up, daemon=True).start()
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        try:
            with suppress(KeyboardInterrupt), listening(lambda *note: None):  # the page shows notes
                server.run([listener])
        finally:
            tasks.cancel_all()


def _listening(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise InputError(f"`port` must be from 0 to 65535, not {port}")
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"cannot listen on port {port}: {cause}; choose another `port`") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm_up() -> None:
    """Load the solver while the browser opens."""
    for grid in ([[2, 1, 4, 4], [4, 3, 2, 4], [3, 4, 3, 1]], [[1, 1, 2], [2, 3, 1]]):
        list(jobs.explain(Grid(grid), jobs=1))


def _application(token: str, routes: Routes, folder: Folder, tasks: Tasks, downloads: Downloads) -> Starlette:
    board = jobs.board_assets()
    is_compiling = [False]
    compiling.watchers.append(lambda is_busy: is_compiling.__setitem__(0, is_busy))

    def about() -> dict[str, Any]:
        fields = {part: [field._asdict() for field in fields] for part, fields in jobs.recipe_fields().items()}
        return {
            "folder": str(folder.root),
            "fields": fields,
            "extensions": EXTENSIONS,
            "maxUpload": MAX_UPLOAD,
            "words": board["words"],
            "fontSizes": board["font_sizes"],
        }

    routes.add("GET about", about)
    routes.add("GET pulse", lambda: {"isCompiling": is_compiling[0]})
    routes.add("PUT uploads/{shelf}/{name}", folder.upload)
    routes.add("POST removed/{name}", folder.restore)
    routes.add("GET tasks/{id}", tasks.report)
    routes.add("DELETE tasks/{id}", tasks.cancel)
    routes.add("GET downloads/{id}", downloads.fetch)
    making = Making(routes, folder, tasks, downloads)
    for part in (Setting, Grading):
        part(routes, folder, tasks, downloads, making)
    for extension, kind in ((".js", "text/javascript"), (".css", "text/css")):
        mimetypes.add_type(kind, extension)  # a browser needs the true type, which Windows' registry may have wrong
    pages = [
        Route("/", lambda request: FileResponse(_STATIC / "index.html")),
        Route("/board.js", lambda request: Response(board["script"], media_type="text/javascript")),
        Route("/board.css", lambda request: Response(board["style"], media_type="text/css")),
        Mount("/static", StaticFiles(directory=_STATIC)),
        Mount("/api", routes=routes.all),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=pages)])
