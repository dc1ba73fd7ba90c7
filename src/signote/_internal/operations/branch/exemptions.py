"""Whether a pull request's labels or authors free it from `missing-entry`."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from signote._internal.config.model import Project
from signote._internal.operations.branch.base import Branch

_PRIVATE_ADDRESS = re.compile(r"(?:\d+[+-])?(.+)@users\.noreply\..+")


def is_exempt(branch: Branch, project: Project) -> bool:
    exempt, request = project.exempt, branch.pull_request
    if is_left_to_pull_request(branch, project) or any(_is_listed(label, exempt.labels) for label in request.labels):
        return True
    if request.author and _is_listed(request.author, exempt.authors):
        return True
    authors = branch.authors() if exempt.authors else set()
    return bool(authors) and all(any(_is_listed(name, exempt.authors) for name in _names(*a)) for a in authors)


def is_left_to_pull_request(branch: Branch, project: Project) -> bool:
    """Whether this is a merge queue, which cannot see an exemption that the pull request may have had."""
    return branch.pull_request.is_queued and bool(project.exempt.labels or project.exempt.authors)


def _names(name: str, address: str) -> list[str]:
    """What a commit's author may be listed as. The private addresses of GitHub and GitLab hold the login."""
    return [name, address, *_PRIVATE_ADDRESS.findall(address)]


def _is_listed(name: str, patterns: Iterable[str]) -> bool:
    """Only `*` is special, since bots have names like `dependabot[bot]`."""
    return any(fnmatchcase(name.casefold(), re.sub(r"[\[?]", r"[\g<0>]", pattern.casefold())) for pattern in patterns)
