import functools
import io
import json
import threading
from contextlib import ExitStack
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.chromium import find_chromium

# Without a graphics card, drawing in software is faster than imitating one. No name but the test server's resolves.
FLAGS = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
NO_SEARCH = "X-No-Search"
SEARCH_CONFIG = {"lang": ["en"], "separator": "[\\s.]+", "pipeline": [], "fields": {"title": {}, "text": {}}}


class QuietHandler(SimpleHTTPRequestHandler):
    def send_head(self):
        if not (self.path.endswith("/search_index.json") and NO_SEARCH in self.headers):
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        return io.BytesIO(json.dumps({"config": SEARCH_CONFIG, "docs": []}).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def publish():
    """Serves a site below a sub-path, as GitHub Pages and mike do, and gives its address."""
    with ExitStack() as stack:

        def start(folder):
            handler = functools.partial(QuietHandler, directory=folder.parent)
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/{folder.name}/"

        yield start


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = find_chromium()
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(chromium):
    """Opens an address. The test fails if the page logs an error, opens a dialog or turns to another host.

    A theme indexes the whole site on each page that loads, which is slow. It gets no text unless `can_search`.
    """
    trouble, contexts = [], []

    def watch(request):
        if not request.url.removeprefix("blob:").startswith(("http://127.0.0.1:", "data:")):
            trouble.append(request.url)

    def open_page(url, *, can_search=False, **options):
        contexts.append(chromium.new_context(extra_http_headers={} if can_search else {NO_SEARCH: "1"}, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and trouble.append((message.text, message.location)))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", watch)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
