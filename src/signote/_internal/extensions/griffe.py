"""Puts the labels into the docstrings that mkdocstrings shows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import griffe
from markupsafe import Markup
from mkdocs.exceptions import PluginError
from mkdocs.plugins import get_plugin_logger

from signote._internal.config.load import load_projects
from signote._internal.errors import SignoteError
from signote._internal.history.model import History
from signote._internal.history.timeline import Timeline
from signote._internal.operations.check import open_history
from signote._internal.operations.site.publishing import for_readers
from signote._internal.render.labels import Label, labels_of
from signote._internal.render.plain import printable
from signote._internal.render.site.context import Site
from signote._internal.render.site.templating import fragment

_PARAMETER_SECTIONS = (griffe.DocstringSectionParameters, griffe.DocstringSectionOtherParameters)


class Labels(griffe.Extension):
    """Labels symbols and parameters with the release that added, changed or deprecated them."""

    def __init__(self, root: str = ".", project: str | None = None, source: str | None = None) -> None:
        self._root, self._project, self._source = Path(root), project, source

    def on_package(self, *, pkg: griffe.Module, **kwargs: Any) -> None:
        try:
            for project in load_projects(self._root, self._project):
                if any(package.partition(".")[0] == pkg.name for package in project.packages):
                    history = open_history(project, source=self._source)
                    _label(for_readers(history, get_plugin_logger("signote").info), pkg.modules_collection)
        except SignoteError as error:
            raise PluginError(printable(str(error))) from None


class _Labelled(griffe.Docstring):
    """It is parsed only when it is shown, as a page may still choose its style."""

    def __init__(self, owner: griffe.Object) -> None:
        super().__init__("", parent=owner)
        vars(self).update(vars(owner.docstring or self))
        self.labels: list[tuple[str | None, Markup]] = []
        """Each with its parameter."""
        self._exists = owner.docstring is not None
        self._parsed_before = vars(self).pop("parsed", None)  # by another extension, which may have added to it

    def __bool__(self) -> bool:
        """A label is no reason to show an object that has no docstring."""
        return self._exists

    def parse(self, *arguments: Any, **options: Any) -> list[griffe.DocstringSection]:
        sections = self._parsed_before or (super().parse(*arguments, **options) if self.value else [])
        parameters = {
            parameter.name.lstrip("*"): parameter
            for section in sections
            if isinstance(section, _PARAMETER_SECTIONS)
            for parameter in section.value
        }
        rest = []
        for name, html in self.labels:
            if name in parameters:
                parameters[name].description += "\n\n" + fragment("labels", [(None, html)])
            else:
                rest.append((name, html))
        after_text = next((n for n, it in enumerate(sections) if it.kind is not griffe.DocstringSectionKind.text), None)
        if rest:
            place = len(sections) if after_text is None else after_text
            sections.insert(place, griffe.DocstringSectionText(fragment("labels", rest)))
        return sections


def _label(history: History, modules: griffe.ModulesCollection) -> None:
    site = Site.of(history)
    found: defaultdict[griffe.Object, list[Sequence[Label]]] = defaultdict(list)
    for path in dict.fromkeys(site.timelines.paths.values()):
        timeline = site.timelines.get(path)
        if not timeline.gone_in and (target := next(_objects(timeline, modules), None)) is not None:
            found[target].append(labels_of(timeline))
    for target, (labels, *others) in found.items():
        # Two classes may share the method of a private base, and its docstring has to be true for both.
        if shared := [label for label in labels if all(label in other for other in others)]:
            docstring = target.docstring = _Labelled(target)
            docstring.labels = [(it.parameter, Markup(fragment("label", site, it))) for it in shared]


def _objects(timeline: Timeline, modules: griffe.ModulesCollection) -> Iterator[griffe.Object]:
    for name in timeline.names:
        with suppress(KeyError, griffe.AliasResolutionError, griffe.CyclicAliasError):
            if not name.gone_in:
                member = modules[name.path]
                yield member.final_target if member.is_alias else member
