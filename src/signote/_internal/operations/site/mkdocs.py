"""Runs MkDocs in this process, with signote's plugin."""

import errno
import logging
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from jinja2 import TemplateError
from mkdocs.commands.build import build
from mkdocs.commands.serve import serve
from mkdocs.config import load_config
from mkdocs.exceptions import MkDocsException

from signote._internal import progress
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.operations.site.settings import CHANGELOG_ONLY, PLUGIN, SiteSettings


def build_with_mkdocs(histories: Sequence[History], settings: SiteSettings, site_dir: Path, strict: bool) -> None:
    with _running(progress.warn, logging.WARNING):
        plugins = settings.plugins_with()
        config = load_config(str(settings.file), site_dir=str(site_dir), strict=strict, plugins=plugins)
        config.plugins[PLUGIN].checked = histories  # type: ignore[attr-defined]
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()


def serve_with_mkdocs(
    settings: SiteSettings,
    say: Callable[[str], None],
    *,
    address: str | None,
    project: str | None,
    source: str | None,
) -> None:
    """Runs until it is interrupted or terminated, and then removes its temporary folders."""
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _running(say, logging.INFO):
            serve(str(settings.file), dev_addr=address, plugins=settings.plugins_with(project=project, source=source))
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EADDRNOTAVAIL):
            raise
        fix = "name another address, as in `--dev-addr 127.0.0.1:8001`"
        raise SignoteError(f"the server cannot listen: {error.strerror}", fix) from None
    finally:
        signal.signal(signal.SIGTERM, previous_handler)


class _Relay(logging.Handler):
    def __init__(self, say: Callable[[str], None]) -> None:
        super().__init__()
        self._say = say

    def emit(self, record: logging.LogRecord) -> None:
        self._say(record.getMessage())


@contextmanager
def _running(say: Callable[[str], None], level: int) -> Iterator[None]:
    logger, relay = logging.getLogger("mkdocs"), _Relay(say)
    previous_level = logger.level
    logger.setLevel(level)
    logger.addHandler(relay)
    try:
        yield
    except (MkDocsException, TemplateError) as error:
        fix = "correct what it reports above"
        if "strict" in str(error):
            fix += ", or pass `--no-strict`"
        elif "configuration error" in str(error):
            fix += f", or {CHANGELOG_ONLY} and the plugins, extensions and theme that it needs"
        raise SignoteError(f"MkDocs stopped: {error}", fix) from None
    finally:
        logger.removeHandler(relay)
        logger.setLevel(previous_level)
