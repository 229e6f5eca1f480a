"""What is checked on every request, and what is added to every response."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from combat_es import Refused
from combat_web.refusals import as_json
from combat_web.site import Site

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # With no-referrer, a browser would send "Origin: null" with our own forms.
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]


class RequestGuard:
    """Middleware that turns away a request made under another name, or by another site's page."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (as_json(refusal) if refusal else self._app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> Refused | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._site.has_host(host):
            return Refused(
                "This table is not served under that name.",
                "Use the address that `combat serve` printed, or give it this one with --url.",
                code="bad-host",
            )
        is_foreign = origin is not None and not self._site.has_origin(origin, host)
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            scope["method"] != "GET" or headers.get("sec-fetch-mode") != "navigate"
        )
        if is_foreign or is_embedded:
            return Refused("That request came from another site's page.", code="bad-origin")
        return None
