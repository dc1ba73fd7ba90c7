import pytest

from tests.support.building import two_releases


@pytest.fixture
def library(tmp_path):
    return two_releases(tmp_path / "library")
