"""Points the pages' links at `index.html`, for a site in which a folder is no address.

Builders leave links in HTML as they are, and a browser that reads a site from disk shows a folder as a list of files.
"""

import html
import json
import re
from collections.abc import Mapping
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

_TAG = re.compile(r"<[a-z][^<>]*>")
"""Text never matches: its angle brackets are escaped."""
_ADDRESS = re.compile(r'(\s(?:href|data-href|action)="|\svalue="(?=\.))([^"?#]*/)(?=["?#])')
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_FEED_CONTENT = re.compile(r'(?<= type="html">)[^<]*')


def without_directory_urls(files: Mapping[str, str], url: str | None) -> dict[str, str]:
    """The same files, with each link to a page's folder made a link to its file. `url` is where they are published."""
    pages = [PurePosixPath(path).parent.parts for path in files if path.endswith("index.md")]
    folders = {"".join(f"{part}/" for part in page[start:]) for page in pages for start in range(len(page) + 1)}
    way_there = re.compile(rf"^(?:{re.escape(url or './')}|(?:\.\.?/)+)")

    def address(found: re.Match[str]) -> str:
        is_page = unquote(way_there.sub("", html.unescape(found[2]))) in folders
        return f"{found[0]}index.html" if is_page else found[0]

    in_html = partial(_TAG.sub, lambda tag: _ADDRESS.sub(address, tag[0]))

    def in_json(string: re.Match[str]) -> str:
        return json.dumps(in_html(json.loads(string[0]))) if "<" in string[0] else string[0]

    def rewrite(path: PurePosixPath, text: str) -> str:
        if path.suffix == ".md":
            return in_html(text)
        if path.suffix == ".xml":
            return _FEED_CONTENT.sub(lambda content: html.escape(in_html(html.unescape(content[0]))), in_html(text))
        # The export holds what people wrote. All other data holds HTML for the scripts.
        return _JSON_STRING.sub(in_json, text) if path.suffix == ".json" and path.name != "changes.json" else text

    return {path: rewrite(PurePosixPath(path), text) for path, text in files.items()}
