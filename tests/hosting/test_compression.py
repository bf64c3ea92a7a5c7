import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.datastructures import Headers
from starlette.responses import Response

from app import compression

SCRIPT, BODY = "/static/js/index.abc.js", b"const answer = 800;\n" * 100


class Site:
    """The middleware around an app that gives one answer, and counts how often it is asked."""

    def __init__(self, status=200, kind="text/javascript"):
        self.response, self.asked = Response(BODY, status, media_type=kind), 0
        self.middleware = compression.CompressedAssets(self._app)

    async def _app(self, *request):
        self.asked += 1
        await asyncio.sleep(0)
        await self.response(*request)

    async def _request(self, path, method="GET", accept="gzip, deflate"):
        sent = asyncio.Queue()
        headers = [(b"accept-encoding", accept.encode())]
        scope = {"type": "http", "method": method, "path": path, "headers": headers}
        await self.middleware(scope, None, sent.put)
        start, body = sent.get_nowait(), sent.get_nowait()
        return start["status"], Headers(raw=start["headers"]), body["body"]

    def at_once(self, *paths, **options):
        async def gather():
            return await asyncio.gather(*(self._request(path, **options) for path in paths))

        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one
            return thread.submit(asyncio.run, gather()).result()


def test_a_whole_class_costs_one_compression():
    site = Site()
    for status, headers, body in site.at_once(*[SCRIPT] * 30):
        assert (status, gzip.decompress(body)) == (200, BODY)
        assert headers["content-encoding"] == "gzip"
        assert headers["content-length"] == str(len(body))
        assert headers["content-type"].startswith("text/javascript")
        assert headers["vary"] == "Accept-Encoding"
    assert site.asked == 1


@pytest.mark.parametrize(
    ("path", "options"),
    [
        (SCRIPT, {"accept": "identity"}),
        (SCRIPT, {"method": "POST"}),
        ("/mse", {}),
        ("/media/a-learners-file.js", {}),
        ("/static/js/../js/index.abc.js", {}),
    ],
)
def test_other_requests_pass_through(path, options):
    site = Site()
    site.at_once(SCRIPT)
    ((_, headers, body),) = site.at_once(path, **options)
    assert body == BODY
    assert "content-encoding" not in headers


@pytest.mark.parametrize(("status", "kind"), [(404, "text/plain"), (200, "text/html")])
def test_a_missing_file_is_not_remembered(status, kind):
    site = Site(status, kind)
    ((given, headers, _),) = site.at_once(SCRIPT)
    assert given == status
    assert "cache-control" not in headers
    site.response = Response(b"found", media_type="text/javascript")
    assert gzip.decompress(site.at_once(SCRIPT)[0][2]) == b"found"


def test_it_keeps_a_bounded_number_of_files(monkeypatch):
    monkeypatch.setattr(compression, "_MOST_KEPT", 2)
    site = Site()
    bodies = [site.at_once(f"/static/{number}.js")[0][2] for number in range(3)]
    assert len(site.middleware.kept) == 2
    assert bodies[-1] == BODY
