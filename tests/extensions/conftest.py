import pytest

from tests.support.library import Library, entry

CODE = '''
from warnings import deprecated

def send(data{options}):
    """Sends.

    Args:
        data (bytes): What to send.
        timeout (int): How long to wait.
    """

{marked}def close():
    """Closes."""

def old():
    """Is as old as the record."""
{more}
'''
NEW = '''
def ping():
    """Pings."""
class Pool:
    """Holds."""
    def size(self):
        """Counts."""
def bare(): ...
'''
DETAILS = """See :func:`pkg.ping`, [the pool][pkg.Pool], :class:`~pkg.Pool`, :func:`os.nothing`
  and [the guide](docs/guide.{}).

  !!! warning "Careful"
      It blocks.

  .. include:: pyproject.toml

  :issue:`7` |release| <script>alert(1)</script>"""


@pytest.fixture
def documented(tmp_path):
    """Makes a library whose guide has this suffix."""

    def make(suffix):
        library = Library.create(tmp_path)
        library.release("1.0", CODE.format(options="", marked="", more=""))
        timeout = entry(
            "parameter-added pkg.send parameter=timeout",
            summary="`pkg.send` can time out.",
            details=DETAILS.format(suffix),
            migration="Do nothing.",
        )
        library.release("1.1rc1", CODE.format(options=", timeout=None", marked="", more=""), timeout=timeout)
        marked = '@deprecated("Use `ping` instead.")\n'
        code = CODE.format(options=", timeout=None, tries=3", marked=marked, more=NEW)
        library.release("1.1", code, settings="complete: false", ping=entry("added pkg.ping"))
        library.entries(hole=entry("behavior-changed pkg.old", type="security", summary="Embargoed."))
        return library

    return make
