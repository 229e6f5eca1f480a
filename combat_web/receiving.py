"""Reading a request's values and body, within the limits."""

import asyncio

from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import Message

from combat_es import Refused
from combat_web import limits
from combat_web.visits import Endpoint, Received


def wants_json(request: Request) -> bool:
    """Whether a program made the request, or the page's own script."""
    return request.url.path.startswith("/api/") or "json" in request.headers.get("accept", "")


def bearer_token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def receive(request: Request, endpoint: Endpoint, token: str) -> Received:
    values = request.query_params.multi_items()
    body = await _body(request, endpoint.most_bytes) if request.method == "POST" else b""
    files: dict[str, tuple[str, bytes]] = {}
    if body and not endpoint.is_api:
        for name, value in await _form(request, body):
            if isinstance(value, str):
                values.append((name, value))
            else:
                files[name] = value
    values += request.path_params.items()
    is_secure = request.headers.get("origin", "").startswith("https:")
    return Received(token, ImmutableMultiDict(values), body, files, wants_json(request), is_secure)


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise Refused(
                        f"That is too much to send: the limit is {most:,} bytes.", code="too-large"
                    )
    except (TimeoutError, ClientDisconnect):
        raise Refused("The request never arrived whole.", code="too-slow") from None
    return bytes(body)


async def _form(request: Request, body: bytes) -> list[tuple[str, str | tuple[str, bytes]]]:
    """Each field's text, or a file's name and bytes."""

    async def replay() -> Message:
        return {"type": "http.request", "body": body}

    parsing = Request(request.scope, replay).form(
        max_files=1, max_fields=limits.FORM_FIELDS, max_part_size=len(body)
    )
    try:
        async with parsing as form:
            return [
                (name, (v.filename or "", await v.read()) if isinstance(v, UploadFile) else v)
                for name, v in form.multi_items()
            ]
    except (HTTPException, ValueError):
        raise Refused("That form cannot be read.", code="bad-request") from None
