from datetime import date

import pytest
from packaging.version import Version

from signote._internal.versions import find_scheme, next_version


@pytest.mark.parametrize(
    ("releases", "scheme"),
    [
        ("23.2.0@2023-12-31 24.1.0@2024-08-03 24.2.0@2024-08-06 25.1.0@2025-01-25", "YY.MINOR.MICRO"),
        ("24.3@2024-10-27 24.3.1@2024-10-28 25.0@2025-01-26 25.1@2025-04-26", "YY.MINOR"),
        ("24.8.0@2024-08-02 24.10.0@2024-10-07 25.1.0@2025-01-29 25.1.1@2025-02-03", "YY.MM.MICRO"),
        ("0.9.0@2021-04-07 2021.4.0@2021-04-19", "YYYY.MM.MICRO"),
        ("2024.8.30@2024-08-30 2024.12.14@2024-12-13 2025.1.31@2025-01-31", "YYYY.MM.DD"),
        ("24.0.0@2025-10-01 25.0.0@2026-01-10 26.0.0@2026-04-10", None),
        ("1.0.0@2025-10-01 1.1.0@2026-01-10", None),
    ],
)
def test_a_scheme_is_told_from_the_dates(releases, scheme):
    pairs = (release.split("@") for release in releases.split())
    assert find_scheme({Version(version): date.fromisoformat(day) for version, day in pairs}) == scheme


@pytest.mark.parametrize(
    ("scheme", "last", "feature", "patch"),
    [
        ("YY.MINOR.MICRO", "25.3.1", "26.1.0", "26.1.0"),
        ("YY.MINOR.MICRO", "26.1.1", "26.2.0", "26.1.2"),
        ("YY.MINOR", "26.1", "26.2", "26.1.1"),
        ("YYYY.MM.MICRO", "2026.2.3", "2026.3.0", "2026.3.0"),
        ("YYYY.MM.MICRO", "2026.3.0", "2026.3.1", "2026.3.1"),
        ("YYYY.MM.DD", "2026.3.4", "2026.3.5", "2026.3.5"),
        ("YYYY.MM.DD", "2026.3.5", "2026.3.5.1", "2026.3.5.1"),
        ("YY.MM.MICRO", "27.1.0", "27.1.1", "27.1.1"),
    ],
)
def test_the_next_version_goes_by_the_day_and_never_back(scheme, last, feature, patch):
    found = [
        str(next_version(scheme, Version(last), date(2026, 3, 5), is_patch=is_patch)) for is_patch in (False, True)
    ]
    assert found == [feature, patch]
