"""Serve scripts and styles gzipped, compressing each only once however many learners arrive."""

import asyncio
import gzip
import posixpath
import re
from collections import defaultdict

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Every such address holds a hash or a version, so what it serves never changes.
_ASSET = re.compile(r"/(static|component)/[\w./-]+\.(js|css)$")
_HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, max-age=31536000, immutable",
}
_MOST_KEPT = 1000


class CompressedAssets:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.kept: dict[str, Response] = {}
        self.turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")
        if not (
            scope.get("method") == "GET"
            and _ASSET.search(path)
            and path == posixpath.normpath(path)
            and "gzip" in Headers(scope=scope).get("accept-encoding", "")
            and (path in self.kept or len(self.kept) < _MOST_KEPT)
        ):
            return await self.app(scope, receive, send)
        async with self.turns[path]:
            response = self.kept.get(path) or await self._fetch(scope, receive)
        self.turns.pop(path, None)
        await response(scope, receive, send)

    async def _fetch(self, scope: Scope, receive: Receive) -> Response:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        host = [header for header in scope["headers"] if header[0] == b"host"]
        await self.app({**scope, "headers": host, "extensions": {}}, receive, collect)
        start, *chunks = messages
        body = b"".join(chunk.get("body", b"") for chunk in chunks)
        kind = Headers(raw=start["headers"]).get("content-type", "")
        if start["status"] != 200 or "html" in kind:  # an unknown path may get the app's own page
            return Response(body, start["status"], media_type=kind)
        packed = await asyncio.to_thread(gzip.compress, body, 6)
        self.kept[scope["path"]] = Response(packed, headers=_HEADERS, media_type=kind)
        return self.kept[scope["path"]]
