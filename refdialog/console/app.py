"""The console's HTTP interface."""

import json
import re
from pathlib import Path
from typing import Protocol

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from refdialog.console.board import Board
from refdialog.world.acts import MAX_UTTERANCE_LENGTH, check_limits
from refdialog.world.errors import RefdialogError

_STATIC = Path(__file__).with_name("static")
_MOST_BYTES = 16 * MAX_UTTERANCE_LENGTH  # JSON may spell one character in twelve
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # which no ROS string can carry


class Robot(Protocol):
    board: Board

    def say(self, text: str) -> None: ...

    def restart(self) -> None: ...


def make_app(robot: Robot, prefix: str = "") -> Starlette:
    def state(request: Request) -> Response:
        found = robot.board.state(request.query_params.get("known"))
        return Response(json.dumps(found, allow_nan=False), media_type="application/json")

    def picture(_: Request) -> Response:
        if (jpeg := robot.board.jpeg) is None:
            raise HTTPException(404, "There is no picture.")
        return Response(jpeg, media_type="image/jpeg")

    async def say(request: Request) -> Response:
        await run_in_threadpool(robot.say, _text_of(await _json_of(request)))
        return Response(status_code=204)

    async def restart(request: Request) -> Response:
        await _json_of(request)
        await run_in_threadpool(robot.restart)
        return Response(status_code=204)

    routes = [
        Route("/state", state),
        Route("/picture", picture),
        Route("/say", say, methods=["POST"]),
        Route("/restart", restart, methods=["POST"]),
        Mount("/", StaticFiles(directory=_STATIC, html=True, follow_symlink=True)),
    ]
    return Starlette(
        routes=[Mount(prefix, routes=routes)],
        exception_handlers={RefdialogError: lambda _, error: PlainTextResponse(str(error), 400)},
    )


async def _json_of(request: Request) -> object:
    # No form on another site can send this type.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send application/json.")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MOST_BYTES:
            raise HTTPException(413, f"An utterance may have {MAX_UTTERANCE_LENGTH} characters.")
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise RefdialogError("That is not JSON.") from error


def _text_of(body: object) -> str:
    match body:
        case {"text": str(text)} if text.strip() and not _NOT_TEXT.search(text):
            check_limits([(text, 1.0)])
            return text.strip()
    raise RefdialogError('Send some words, as {"text": "Get the mug"}.')
