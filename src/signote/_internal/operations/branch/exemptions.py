"""Whether a pull request's labels or authors free it from `missing-entry`."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from signote._internal.config.model import Project
from signote._internal.operations.branch.base import Branch


def is_exempt(branch: Branch, project: Project) -> bool:
    exempt, request = project.exempt, branch.pull_request
    if any(_is_listed(label, exempt.labels) for label in request.labels):
        return True
    if request.author and _is_listed(request.author, exempt.authors):
        return True
    authors = branch.authors() if exempt.authors else set()
    return bool(authors) and all(any(_is_listed(name, exempt.authors) for name in author) for author in authors)


def _is_listed(name: str, patterns: Iterable[str]) -> bool:
    """Only `*` is special, since bots have names like `dependabot[bot]`."""
    return any(fnmatchcase(name.casefold(), re.sub(r"[\[?]", r"[\g<0>]", pattern.casefold())) for pattern in patterns)
