"""The package has to be importable, and its commands have to lead somewhere."""

from collections.abc import Iterator
from functools import cache

from signote._internal.api.model import Api
from signote._internal.config.layout import join, module_name
from signote._internal.history.model import CheckedRelease
from signote._internal.history.working import WorkingCode
from signote._internal.rules.finding import Finding
from signote._internal.rules.table import severities
from signote._internal.sources.native import has_native_build

_WORDING = {
    "import": ("{by} imports `{path}`, which does not exist", "correct the import, or restore what it names"),
    "__all__": ("`__all__` of {by} lists `{name}`, which does not exist", "take it out of `__all__`, or define it"),
    "command": (
        "the command `{by}` runs `{path}`, which does not exist",
        "correct the command's target, or restore it",
    ),
}


def broken_import(release: CheckedRelease) -> Iterator[Finding]:
    code, project = release.history.code, release.history.project
    if release.version or code is None or code.source.is_dump or severities(project)["broken-import"] is None:
        return
    from signote._internal.api.extract.broken import broken_imports

    @cache
    def generated() -> set[str] | None:
        """The modules that the baseline imported without a file. None if its code is out of reach."""
        previous = release.previous
        source = code.code_of(previous.snapshot, previous.version) if previous and previous.snapshot else None
        if source is None and (base := code.merge_base()):
            source = base.source
        return {one.path for one in broken_imports(source, project.reading) if one.may_be_generated} if source else None

    yield from _left_as_stubs(code, release.old)
    for broken in broken_imports(code.source, project.reading):
        if broken.may_be_generated and not code.source.is_built:
            known, stem = generated(), broken.path.replace(".", "/")
            had_file = release.old and not release.old.files.isdisjoint((f"{stem}.py", f"{stem}/__init__.py"))
            if broken.path in known if known is not None else not (had_file or broken.how == "__all__"):
                continue
        message, fix = _WORDING[broken.how]
        message = message.format(by=broken.by, path=broken.path, name=broken.path.rpartition(".")[2])
        if broken.may_be_generated:
            fix += "; if a build makes it, add a stub, or let git ignore its file"
        yield Finding(
            "broken-import", "error", broken.file, broken.line, message, fix, symbol=broken.path, parameter=broken.by
        )


def _left_as_stubs(code: WorkingCode, baseline: Api | None) -> Iterator[Finding]:
    """A stub stands for what a build makes. But this module had code, and nothing is there to take its place."""
    source = code.source
    for stub in sorted(file for file in code.api.files if file.endswith(".pyi")):
        folder = stub.rpartition("/")[0]
        beside = (*(join(folder, name) for name in source.list(folder)), *source.ignored())
        is_alone = {file for file in beside if file.startswith(stub.removesuffix("pyi"))} == {stub}
        if not is_alone or has_native_build(code.project, source.tree):
            continue
        if any(api and stub.removesuffix("i") in api.files for api in (baseline, code.merge_base())):
            module = module_name(stub).removesuffix(".__init__")
            message = f"the code of `{module}` is gone, and only its stub is left"
            fix = "restore the code, or delete the stub too; if a build makes it, list its sources in `native-sources`"
            yield Finding("broken-import", "error", source.in_tree(stub), 1, message, fix, symbol=module)
