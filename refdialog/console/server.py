"""Serving the console on a thread of its own."""

import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from threading import Thread

import uvicorn

from refdialog.console.app import Robot, make_app
from refdialog.console.guard import Guard, is_loopback
from refdialog.world.errors import RefdialogError


@contextmanager
def serving(robot: Robot, host: str = "127.0.0.1", port: int = 0) -> Iterator[str]:
    """Gives the page's address. Beyond loopback, that holds a key which a visitor must know."""
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        prefix = "" if is_loopback(address) else f"/{secrets.token_urlsafe(16)}"
        config = uvicorn.Config(
            Guard(make_app(robot, prefix), address if is_loopback(address) else host),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        name = f"[{address}]" if ":" in address else address
        if ip_address(address).is_unspecified:
            name = socket.gethostname()
        try:
            yield f"http://{name}:{port}{prefix}/"
        finally:
            server.should_exit = True
            thread.join()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise RefdialogError(
            f"Cannot listen on {host}, port {port} ({error}). Try another --port; 0 takes any."
        ) from error
