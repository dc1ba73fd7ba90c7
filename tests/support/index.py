"""A small package index on loopback, which can be made to misbehave."""

import base64
import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from packaging.utils import canonicalize_name

from tests.support.archives import wheel


class Index(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.address}/simple"
        self.files = {}
        self.listed = []
        self.has_ranges = True
        self.has_json = True
        self.lists_everything = False
        """Each page also has the files of other projects."""
        self.credentials = None
        self.faults = []
        """What to do to the next requests: an HTTP status, one with headers, "cut", "stall", or None for nothing."""
        self.file_headers = {}
        self.requests = []
        self.bytes_sent = 0
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def add(self, filename, data, date="2024-01-01", **fields):
        self.files[filename] = data
        self.listed.append(
            {
                "filename": filename,
                "url": f"{self.address}/files/{filename}",
                "hashes": {"sha256": hashlib.sha256(data).hexdigest()},
                "upload-time": f"{date}T12:00:00Z",
                **fields,
            }
        )

    def publish(self, name, version, files, **fields):
        self.add(f"{name.replace('-', '_')}-{version}-py3-none-any.whl", wheel(files), **fields)

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on answers that they do not want."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index = self.server
        index.requests.append((self.path, self.headers.get("Authorization")))
        self.fault = index.faults.pop(0) if index.faults else None
        expected = index.credentials and "Basic " + base64.b64encode(index.credentials.encode()).decode()
        if self.fault == "stall":
            index.closing.wait()
        elif isinstance(self.fault, int):
            self.answer(self.fault)
        elif isinstance(self.fault, tuple):
            self.answer(self.fault[0], headers=self.fault[1])
        elif expected and self.headers.get("Authorization") != expected:
            self.answer(401)
        elif self.path.startswith("/simple/"):
            self.answer_page(self.path.split("/")[2])
        elif (data := index.files.get(self.path.removeprefix("/files/"))) is None:
            self.answer(404)
        elif index.has_ranges and (span := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))):
            first, last = int(span[1]), min(int(span[2]), len(data) - 1)
            self.answer(206, data[first : last + 1], {"Content-Range": f"bytes {first}-{last}/{len(data)}"})
        else:
            self.answer(200, data, index.file_headers)

    def answer_page(self, name):
        files = [file for file in self.server.listed if canonicalize_name(file["filename"].split("-")[0]) == name]
        files = self.server.listed if self.server.lists_everything else files
        if not files:
            self.answer(404)
        elif self.server.has_json:
            page = {"meta": {"api-version": "1.1"}, "name": name, "files": files}
            self.answer(200, json.dumps(page).encode(), {"Content-Type": "application/vnd.pypi.simple.v1+json"})
        else:
            links = (f'<a href="{f["url"]}#sha256={f["hashes"]["sha256"]}">{f["filename"]}</a>' for f in files)
            self.answer(200, "".join(links).encode(), {"Content-Type": "text/html"})

    def answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.server.bytes_sent += len(body)
        self.wfile.write(body[: len(body) // 2] if self.fault == "cut" else body)

    def log_message(self, *arguments):
        pass
