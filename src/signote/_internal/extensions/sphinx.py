"""The `signote` directive, and the labels on the Python objects that a Sphinx project describes."""

import hashlib
from collections.abc import Callable, Set
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from signote._internal.config.load import load_projects
from signote._internal.errors import SignoteError
from signote._internal.operations.site.publishing import checked_for_readers
from signote._internal.render.labels import labels_of
from signote._internal.render.plain import printable
from signote._internal.render.site.context import Site
from signote._internal.render.sphinx import OTHER_NAMES, Notes, Text, last_paragraph

_log = logging.getLogger(__name__)
_PARAMETER_FIELDS = ("param", "parameter", "arg", "argument", "key", "keyword", "kwarg", "kwparam")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Adds the `signote` directive, and labels Python objects with the release that added or changed them."""
    sites: list[Site] = []
    for name in ("root", "project", "source"):
        app.add_config_value(f"signote_{name}", None, "env")
    app.add_directive("signote", type("Directive", (_Directive,), {"sites": sites}))
    app.connect("env-get-outdated", lambda app, env, *_: _read(app, env, sites))
    app.connect("object-description-transform", lambda app, domain, _, body: _label(app, domain, body, sites))
    app.connect("missing-reference", _resolve_otherwise, priority=900)  # after intersphinx
    return {"parallel_read_safe": True, "parallel_write_safe": True}


class _Directive(SphinxDirective):
    sites: ClassVar[list[Site]]
    option_spec: ClassVar[dict[str, Callable[[str], Any]]] = {"project": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        chosen = [site for site in self.sites if self.options.get("project") in (None, site.project.name)]
        if self.sites and len(chosen) != 1:
            names = ", ".join(site.project.name for site in self.sites)
            raise self.error(f"set `:project:` to one of {names}")
        return [node for site in chosen for node in Notes(site, self.env, self.state.document).sections()]


def _read(app: Sphinx, env: BuildEnvironment, sites: list[Site]) -> Set[str]:
    """Reads the changelog, and gives the documents to read again: all of them if it has changed."""
    sites.clear()
    try:
        projects = load_projects(Path(app.confdir, app.config.signote_root or "."), app.config.signote_project)
        sites += map(Site.of, checked_for_readers(projects, app.config.signote_source, _log.info))
    except SignoteError as error:
        _log.error("%s", printable(str(error)))  # An exception would be shown as a crash.
        app.statuscode = 1
    facts = [
        (site.project, release.written, [(it, it.before, it.after) for it in (*release.changes, *release.hidden)])
        for site in sites
        for release in site.releases
    ]
    digest = hashlib.sha256(ascii(facts).encode()).hexdigest()
    is_same, vars(env)["signote_digest"] = vars(env).get("signote_digest") == digest, digest
    return set() if is_same else env.found_docs & env.all_docs.keys()


def _label(app: Sphinx, domain: str, body: addnodes.desc_content, sites: list[Site]) -> None:
    signature = body.parent.next_node(addnodes.desc_signature)
    path = ".".join(filter(None, (signature.get("module"), signature.get("fullname")))) if signature else ""
    site = next((site for site in sites if path in site.timelines.paths), None)
    if site is None or domain != "py":
        return
    lists = [child for child in body.children if isinstance(child, nodes.field_list)]
    fields = ((field[0].astext().split(), field[1]) for one in lists for field in one.findall(nodes.field))
    parameters = {words[-1].lstrip("\\*"): text for words, text in fields if words and words[0] in _PARAMETER_FIELDS}
    members = (n for n, child in enumerate(body.children) if isinstance(child, addnodes.index | addnodes.desc))
    place, text = next(members, len(body.children)), Text(site, app.env)
    for label in reversed(labels_of(site.timelines.get(site.timelines.paths[path]))):
        if (field := parameters.get(label.parameter or "")) is None:
            body.insert(place, text.label_block(label))
        elif isinstance(field, nodes.Element):
            last_paragraph(field).extend([nodes.Text(" "), *text.label(label)])


def _resolve_otherwise(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, content: nodes.TextElement
) -> nodes.Element | None:
    """A name in a note may be documented under another path, or not at all. Neither is the documentation's fault."""
    if OTHER_NAMES not in node:
        return None
    python = env.get_domain("py")
    found = (
        python.resolve_xref(env, node["refdoc"], app.builder, "obj", it, node, content) for it in node[OTHER_NAMES]
    )
    return next(filter(None, found), content)
