"""The page of what is deprecated now."""

from packaging.version import Version

from signote._internal.history.deprecations import Deprecation, current_deprecations
from signote._internal.render.site.context import Site
from signote._internal.render.site.templating import page
from signote._internal.versions import parse_version


def deprecations_page(site: Site) -> str:
    position = {release: number for number, release in enumerate(site.releases)}
    deprecations = sorted(current_deprecations(site.history), key=lambda it: -position[it.since])
    groups: dict[Version | str | None, list[Deprecation]] = {}
    for deprecation in deprecations:
        # As a version where it is one, so that `3.0` and `3.0.0` are one group, and `10` comes after `9`.
        removal = parse_version(deprecation.removal or "") or deprecation.removal or None
        groups.setdefault(removal, []).append(deprecation)
    order = sorted(groups, key=lambda removal: (removal is None, isinstance(removal, str), removal))
    return page(
        "deprecations.html",
        f"{site.project.title} deprecations",
        site=site,
        groups=[(removal, groups[removal]) for removal in order],
    )
