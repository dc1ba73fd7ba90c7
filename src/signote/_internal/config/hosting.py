"""What follows from the address of a repository."""

import re
from urllib.parse import quote

from signote._internal.config.model import Links
from signote._internal.config.pyproject import Pyproject, normalize_key

_REMOTE = re.compile(
    r"(?:(?:git\+)?(?P<scheme>https?|ssh|git)://)?(?:[^/]*@)?"
    r"(?P<host>[\w-]+(?:\.[\w-]+)+)(?P<port>:\d+(?=/))?[:/](?P<path>[\w.~%+/-]+?)(?:\.git)?/*(?:[#?]\S*)?",
    re.IGNORECASE,
)
_SOURCE_LABELS = ("repository", "source", "source-code", "sourcecode", "code", "github", "gitlab")


def web_address(remote: str) -> str | None:
    """The page of a repository, from any address that git clones. Credentials are left out."""
    if not (found := _REMOTE.fullmatch(remote.strip())):
        return None
    scheme, host, path = (found["scheme"] or "").lower(), found["host"].lower(), found["path"].strip("/")
    port = found["port"] or "" if scheme.startswith("http") else ""
    path = "/".join(path.split("/")[:2]) if "github" in host else path.partition("/-/")[0]
    return f"{'http' if scheme == 'http' else 'https'}://{host}{port}/{path}"


def declared_repository(pyproject: Pyproject) -> str | None:
    """The address that the package's metadata calls its source, or else any on GitHub or GitLab."""
    urls = {key: pyproject.get("tool", "poetry", key) for key in ("repository", "homepage")}
    for table in (pyproject.get_table("tool", "poetry", "urls"), pyproject.get_table("project", "urls")):
        urls |= {normalize_key(label): url for label, url in table.items()}
    addresses = {label: web_address(url) for label, url in urls.items() if isinstance(url, str)}
    named = (addresses.get(label) for label in _SOURCE_LABELS)
    hosted = (url for url in addresses.values() if re.match(r"https://git(hub|lab)\.com/(?!sponsors/).+/", url or ""))
    return next(filter(None, (*named, *hosted)), None)


def default_links(repository: str | None, subfolder: str) -> Links:
    """`subfolder` is the project's place in the repository."""
    if repository is None:
        return Links()
    site = "/".join(repository.split("/")[:3])
    file = f"{quote(subfolder)}/{{file}}" if subfolder else "{file}"
    if "github" in site:
        base, requests = repository, "pull"
    elif "gitlab" in site:
        base, requests = f"{repository}/-", "merge_requests"
    else:
        return Links()
    return Links(
        f"{base}/issues/{{id}}", f"{base}/{requests}/{{id}}", f"{site}/{{name}}", f"{base}/blob/{{tag}}/{file}"
    )
