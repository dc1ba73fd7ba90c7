"""Reads the names that stand under a test of the platform or of the Python again, for the other targets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace as replace_fields

from msgspec.structs import replace

from signote._internal.api.extract.listing import list_api
from signote._internal.api.extract.trail import ApiPart, Below, Trail
from signote._internal.api.model import Api
from signote._internal.api.symbol import Symbol
from signote._internal.api.targets import USUAL, targets_for
from signote._internal.python import exports
from signote._internal.python.expressions import parse_expression
from signote._internal.python.outline.edits import name_key
from signote._internal.python.outline.model import Assignment, Body, ClassOutline, Guard, Import
from signote._internal.python.paths import holders, is_excluded, leaf, parent
from signote._internal.python.program import Class, Module, Program
from signote._internal.python.questions import open_program
from signote._internal.python.target import Target
from signote._internal.python.values import truth

Tests = dict[tuple[str, int], set[str]]
"""For each test, by its text and its place in a module, the names whose bindings depend on it."""
_STAR = "*"
_OF_A_CALL = ("parameters", "accepts", "refuses", "annotation", "is_async", "is_async_generator", "gives")


def with_variants(api: Api, trail: Trail, program: Program, requires_python: str | None) -> Api:
    """The API with what it is on each other target. The trail gets all that this took."""
    modules = {path: module for path, one in api.symbols.items() if (module := _module_at(path, one, program))}
    tests = _tests(api, program, list(modules.values()))
    if not tests:
        return api

    @contextmanager
    def opened(target: Target, *, has_effects: bool) -> Iterator[Program]:
        with open_program([program.finders[0].source], program.reading, target, has_effects=has_effects) as other:
            yield other
        trail.evaluated |= other.evaluated
        trail.modules.update(other.finders[0].outlines.modules)
        program.problems += [one for one in other.problems if str(one) not in map(str, program.problems)]

    def outcomes_on(target: Target) -> tuple[bool | None, ...]:
        with opened(target, has_effects=False) as other:
            return tuple(_outcomes(other, tests))

    def read(target: Target, outcomes: tuple[bool | None, ...]) -> tuple[Api, Below]:
        every = ((module, names) for module, own in tests.items() for names in own.values())
        changed = [test for test, was, now in zip(every, usual, outcomes, strict=True) if was != now]
        with opened(target, has_effects=True) as other:
            part = _part(api, modules, changed, other)
            root = other.module(api.package) or modules[api.package]
            listed, taken = list_api(root, (), ApiPart(part, sorted({module for module, _ in changed})))
        inside = listed.symbols.keys() - part.holders
        shared = (key for key, users in trail.users.items() if not inside.isdisjoint(users))
        own = (key for key, users in taken.users.items() if not part.holders.issuperset(users))
        trail.evaluated.update(shared, own)
        return listed, part

    targets = targets_for(requires_python)
    found = {name: outcomes_on(target) for name, target in targets.items()}
    usual = found[USUAL]
    alike = {outcomes: targets[name] for name, outcomes in found.items() if outcomes != usual}
    readings = {outcomes: read(target, outcomes) for outcomes, target in alike.items()}
    others = {name: readings[outcomes] for name, outcomes in found.items() if outcomes != usual}
    return _merged(api, others, list(targets)) if others else api


def _module_at(path: str, symbol: Symbol, program: Program) -> Module | None:
    if symbol.kind != "module" or symbol.file is None:
        return program.find(path) if symbol.kind == "module" else None
    name = symbol.file.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
    return program.find(name) or program.find(path)


def _tests(api: Api, program: Program, public: list[Module]) -> dict[str, Tests]:
    """For each module that was read, the tests that the target may decide, if they decide on a name of the API."""
    offered = {*map(leaf, api.symbols), *map(leaf, api.aliases), _STAR}
    offered.update(name for module in public for name in _names_in(module) if not name.startswith("_"))
    found: dict[str, Tests] = {}
    for module in filter(None, map(program.find, list(program.finders[0].outlines.modules.values()))):
        tests: Tests = {}
        for name, guard in _guards(module.outline.body, module) if module.file else ():
            program.evaluated.add(name_key("", name))  # A new namesake would have it read for other targets.
            if guard.test and not offered.isdisjoint(names := {name, *_aliases(name, module)}):
                tests.setdefault((guard.test, guard.at), set()).update(names)
        for (text, at), names in tests.items():
            computed = module.scope.compute(node, at) if (node := parse_expression(text)) else None
            if computed and not computed.is_plain and truth(computed.value) is not None:
                found.setdefault(module.name, {})[text, at] = names
    return found


def _names_in(module: Module) -> set[str]:
    """Those that it binds or lists on any target, with those of the modules that it imports with a star."""
    declared, body = exports.declared(module), module.outline.body
    sources = filter(None, (module.program.module(star.module) for star in body.stars))
    starred = (name for source in sources if "outline" in vars(source) for name in source.outline.body.bindings)
    return {*body.bindings, *starred, *(declared.names if declared else ())}


def _guards(body: Body, module: Module) -> Iterator[tuple[str, Guard]]:
    """A class depends on the tests in its body too. What is imported from elsewhere shows nothing either way."""
    yield from ((_STAR, guard) for star in body.stars for guard in star.place.guards)
    for name, bindings in body.bindings.items():
        for binding in bindings:
            if binding.place.guards and not (isinstance(binding, Import) and not module.program.is_own(binding.module)):
                yield from ((name, guard) for guard in binding.place.guards)
            if isinstance(binding, ClassOutline):
                yield from ((one, guard) for member, guard in _guards(binding.body, module) for one in (name, member))


def _aliases(name: str, module: Module) -> Iterator[str]:
    for alias, (*_, last) in module.outline.body.bindings.items() if name.startswith("_") else ():
        if isinstance(last, Assignment) and last.value == name:
            yield alias


def _outcomes(program: Program, tests: dict[str, Tests]) -> Iterator[bool | None]:
    for name, own in tests.items():
        module = program.find(name)
        for text, at in own:
            yield truth(module.scope.compute(node, at).value) if module and (node := parse_expression(text)) else None


def _part(api: Api, public: dict[str, Module], changed: list[tuple[str, set[str]]], other: Program) -> Below:
    """Each path at which one of the names may be public. Bases come along, so that members stay on their class."""
    names: set[str] = set()
    files = set()
    for path, own in changed:
        for module in filter(None, (other.find(path), public[api.package].program.find(path))):
            files.add(module.file)
            stars = (star for star in module.outline.body.stars if star.place.guards and _STAR in own)
            sources = filter(None, (module.program.module(star.module) for star in stars))
            for name in own.union(*map(exports.star_names, sources)):
                made = module.scope.member(name)
                names |= {name, *(base.outline.name for base in getattr(made, "mro", ()) if isinstance(base, Class))}
    paths = {path for path, symbol in api.symbols.items() if symbol.file in files and leaf(path) in names}
    for path, module in public.items():
        paths |= {f"{path}.{name}" for name in (names if module.outline.body.stars else names & _names_in(module))}
    paths = {path for path in paths if path not in public and not is_excluded(path, api.reading.exclude)}
    return Below(frozenset(paths), frozenset(holder for path in paths for holder in holders(path)), api.reading.exclude)


def _merged(api: Api, others: dict[str, tuple[Api, Below]], targets: list[str]) -> Api:
    symbols, aliases, lines = dict(api.symbols), dict(api.aliases), dict(api.lines)
    variants: dict[str, dict[str, Symbol | None]] = {}
    for other, _ in others.values():
        for path, symbol in other.symbols.items():
            has_holder = (
                parent(path) in symbols
                and path not in other.packages
                and symbols[parent(path)].kind == other.symbols[parent(path)].kind
            )
            is_shown = symbol.kind != "module" and not symbol.is_opaque and has_holder
            if is_shown and path not in symbols and not any(map(api.resolve, other.paths(path))):
                symbols[path], lines[path] = symbol, other.lines[path]
                if parent(path) in api.symbols:
                    variants[path] = dict.fromkeys(
                        one for one in targets if one not in others or not others[one][0].get(path)
                    )
        brought = symbols.keys() - api.symbols.keys()
        aliases |= {
            a: to
            for a, to in other.aliases.items()
            if to in brought and a not in symbols and not api.resolve(a) and parent(a) in symbols
        }
    for target, (other, part) in others.items():
        for path in (path for path in symbols if path in part and path not in part.holders and other.get(parent(path))):
            symbol, there = symbols[path], other.get(path)
            if there is None and leaf(path) not in other.listed(other.resolve(parent(path)) or "").incidental:
                variants.setdefault(path, {})[target] = None
            elif there and there.kind == symbol.kind and None not in (there.parameters, symbol.parameters):
                variant = replace(symbol, **{field: getattr(there, field) for field in _OF_A_CALL})
                # What only a body makes of the target is not looked for everywhere, so it counts nowhere.
                if replace(variant, accepts=symbol.accepts, refuses=symbol.refuses) != symbol:
                    variants.setdefault(path, {})[target] = variant
    for path in symbols.keys() - api.symbols.keys():
        symbols[path] = _tied_to(symbols[path], symbols)
    for path, found in variants.items():
        own = {target: one and _tied_to(one, symbols) for target, one in found.items()}
        symbols[path] = replace(symbols[path], variants=tuple(sorted(own.items())))
    return replace_fields(api, symbols=dict(sorted(symbols.items())), aliases=aliases, lines=lines)


def _tied_to(symbol: Symbol, symbols: dict[str, Symbol]) -> Symbol:
    """Without its links to symbols that only the other reading has."""
    links = ("constructor_from", "instance_of", "passes_to")
    return replace(symbol, **{link: None for link in links if getattr(symbol, link) not in symbols})
