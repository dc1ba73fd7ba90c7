"""The size of the upgrade guide's data."""

import pytest

from scripts.benchmarks.histories import HISTORIES, guide_sizes, record


@pytest.mark.parametrize("code", HISTORIES.values(), ids=HISTORIES)
def test_the_data_grows_as_the_snapshots_do(tmp_path, code):
    ratios = []
    for releases in (10, 25):
        record(root := tmp_path / str(releases), code, releases)
        data, snapshots = guide_sizes(root)
        ratios.append(data / snapshots)
    assert ratios[1] < 1.5 * ratios[0]
