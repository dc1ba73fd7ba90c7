import random

import pytest

from signote._internal.history.drafts import draft_claim
from signote._internal.notes.write import format_claims
from tests.support.library import Library

DEFAULTS = ["None", "0", "2.10", "'no'", "[]", "{'a': 1}", "'#1: x'", "(1, 2)", "-1", "b'\\x00'", '"it\'s"', "make()"]
TYPES = ["", "", ": int", ": str | None", ": list[int]"]


def parameters(chance, first=()):
    names = chance.sample("abcde", chance.randrange(5))
    required = chance.randrange(len(names) + 1)
    parts = [
        name + chance.choice(TYPES) + (f" = {chance.choice(DEFAULTS)}" if position >= required else "")
        for position, name in enumerate(names)
    ]
    if parts and chance.random() < 0.4:
        parts.insert(chance.randrange(len(parts)), chance.choice(["*", "*rest"]))
    return ", ".join([*first, *parts, *["**options"] * (chance.random() < 0.2)])


def definition(chance, name):
    match chance.randrange(7):
        case 0:
            return f"{name}{chance.choice(TYPES)} = {chance.choice(DEFAULTS)}\n"
        case 1:
            fields = "".join(f"    {field}: int = {chance.randrange(2)}\n" for field in chance.sample("abc", 2))
            return f"@dataclass\nclass {name}:\n{fields}"
        case 2 | 3:
            methods = chance.sample(["__init__", "run", "stop"], 2)
            body = "".join(f"    def {method}({parameters(chance, ['self'])}): ...\n" for method in methods)
            return f"class {name}{chance.choice(['', '(Base)'])}:\n{body}" + f"class {name}_heir({name}): ...\n"
    prefix = chance.choice(["", "", "async ", "@deprecated('')\n"])
    return f"{prefix}def {name}({parameters(chance)}): ...\n" + f"{name}_alias = {name}\n" * chance.randrange(2)


def package(definitions):
    head = "from dataclasses import dataclass\nfrom warnings import deprecated\nclass Base:\n    def run(self): ...\n"
    return {
        f"{module}.py": head + "".join(text for place, text in definitions.values() if place == module)
        for module in ("one", "two")
    }


@pytest.mark.parametrize("seed", range(25))
def test_claims_drafted_from_a_diff_are_verified_and_cover_it(tmp_path, seed):
    chance = random.Random(seed)
    names = [f"thing{number}" for number in range(20)]
    old = {name: (chance.choice(["one", "two"]), definition(chance, name)) for name in names[:17]}
    new = {name: ("one", definition(chance, name)) for name in names[17:]}
    for name, (module, text) in list(old.items())[3:]:
        new[name] = chance.choice([(module, text), ("two", text), *[(module, definition(chance, name))] * 3])
    library = Library.create(tmp_path, package(old), settings='alias = "p"')
    library.release("1.0.0")
    library.code(package(new))

    changes = library.history().unreleased.undocumented
    claims = format_claims(draft_claim(change, library.project) for change in changes)
    library.entries(all=f"type: breaking\nsummary: Everything.\n{claims}")

    history = library.history()
    assert history.changelog.problems == ()
    judged = history.unreleased.entries[0].claims
    assert [(j.verdict.name, j.breaking) for j in judged] == [("verified", change.breaking) for change in changes]
    assert history.unreleased.undocumented == ()
