"""Keeping other web sites away from the console, through which they could move the robot."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import URL, Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


class Guard:
    """`host` is the address or name that the server listens on."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._host = host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self.is_ours(host):
            return "The console does not answer to that host name. Use the address that it printed."
        # A link may lead here, but no other page may load or send anything.
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_foreign &= headers.get("sec-fetch-dest") != "document"
        if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The console answers only its own page."
        return None

    def is_ours(self, host_and_port: str) -> bool:
        """Another site can point its own name at this machine, so names are checked."""
        try:
            url = URL(f"//{host_and_port}")
            name = url.hostname or ""
        except ValueError:
            return False
        if url.netloc != host_and_port or "@" in host_and_port:
            return False
        if is_loopback(name) or is_loopback(self._host):
            return is_loopback(name)
        machine = socket.gethostname().lower()
        return name in (self._host, machine, f"{machine}.local") or bool(_address(name))
