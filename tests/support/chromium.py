"""Finds a Chromium for the browser tests. As a program, it exits 1 if there is none."""

import shutil
from functools import cache

# The headless shell is Chromium without its windows, and takes about half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@cache
def find_chromium():
    """The one on PATH, or else Playwright's own, if that starts on this machine."""
    if on_path := next(filter(None, map(shutil.which, NAMES)), None):
        return on_path
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
        try:
            playwright.chromium.launch(executable_path=path).close()
        except Error:
            return None
        return path


if __name__ == "__main__":
    raise SystemExit(find_chromium() is None)
