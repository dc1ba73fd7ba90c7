import pytest

from tests.support.old_notes import read_at


@pytest.fixture
def read(tmp_path):
    return lambda text, name="CHANGES.md": read_at(tmp_path, text, name)
