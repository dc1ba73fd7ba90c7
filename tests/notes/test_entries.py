"""An entry as people save and type it."""

import codecs
from dataclasses import replace

import pytest

from signote._internal.config.model import DEFAULT_TYPES
from signote._internal.notes.model import Claim, Entry
from signote._internal.notes.nodes import MAX_BYTES
from signote._internal.notes.parse import parse_entry

CLEAN = """\
type: fix
summary: Sending can time out.
api:
  - change: parameter-added
    symbol: pkg.send
    parameter: timeout
issues: [12, 13]
authors: [someone]
"""
MEANT = Entry(
    "slug",
    "fix",
    "Sending can time out.",
    claims=(Claim("parameter-added", "pkg.send", "timeout"),),
    issues=("12", "13"),
    authors=("someone",),
)
HEAD = "type: fix\nsummary: Text.\n"
CLAIM = HEAD + "api:\n  - change: parameter-added\n    symbol: pkg.send\n    parameter: timeout\n"


def parse(text):
    return parse_entry(text if isinstance(text, bytes) else text.encode(), "slug.yaml", "slug", tuple(DEFAULT_TYPES))


def read(text):
    entry, problems = parse(text)
    assert not problems
    return entry


def test_an_entry_keeps_the_lines_of_its_values_and_claims():
    entry = read(CLEAN.replace("summary: ", "summary: |\n  "))
    assert entry == MEANT
    assert (entry.lines["summary"], entry.claims[0].line) == (3, 5)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        *(("\ufeff" + CLEAN).encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.rstrip().encode(),
        CLEAN.replace(": ", ":\u00a0").encode(),
        f"```yaml\n{CLEAN}```\n".encode(),
        f"# A comment.\n---\n{CLEAN}---\n".encode(),
        "".join(f"  {line}  \n" for line in CLEAN.splitlines()).encode(),
    ],
)
def test_the_way_a_file_was_saved_makes_no_difference(data):
    assert read(data) == MEANT


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("type: fix", "Type: FIX"),
        ("type: fix", "type: bugfix"),
        ("type: fix", "type: Bug Fix  # not a feature"),
        ("type: fix", "type: \u201cfix\u201d"),
        ("out.", "out. # A comment."),
        ("can time", "can\n  time"),
        ("parameter-added", "parameter_added"),
        ("parameter-added", "Parameter Added"),
        ("pkg.send", "pkg.send()"),
        ("pkg.send", "'`pkg.send`'"),
        ("parameter: timeout", "param: timeout="),
        ("  - change", "    change"),
        ("[12, 13]", "12, 13"),
        ("[12, 13]", "#12 #13"),
        ("[12, 13]", "[#12, #13]"),
        ("[12, 13]", "\n  - #12\n  - '#13'"),
        ("[12, 13]", "[GH-12, 'https://example.com/team/pkg/issues/13#top']"),
        ("authors: [someone]", "author: @someone"),
        ("authors: [someone]", "authors: @someone @someone"),
        ("authors: [someone]", "authors: [someone]\nprs:\ndetails: ~"),
    ],
)
def test_other_spellings_read_as_the_clean_one(clean, typed):
    assert read(CLEAN.replace(clean, typed)) == MEANT


@pytest.mark.parametrize("text", ["2.10", "no", "None", "null", "010", "1e3", "2026-01-31"])
def test_a_scalar_stays_as_it_was_typed(text):
    assert read(f"type: fix\nsummary: {text}\n").summary == text


@pytest.mark.parametrize("typed", ["None", "[]", "{'a': [1, 2]}", "'utf-8'", '"[]"', "''", "(1, 2)", "-1.50", "'#fff'"])
def test_a_default_is_the_python_expression_that_was_typed(typed):
    assert read(f"{CLAIM}    default: {typed}  # Why.\n").claims[0].default == typed


def test_bullets_without_a_block_sign_are_markdown():
    assert read(HEAD + "details:\n  - One.\n  - Two: three.\n# Next.\nprs: 1\n").details == "- One.\n- Two: three."


def test_claims_can_share_keys_through_an_alias():
    text = CLAIM.replace("- change", "- &first\n    change") + "  - <<: *first\n    symbol: pkg.post\n"
    assert read(text).claims[1] == Claim("parameter-added", "pkg.post", "timeout")


@pytest.mark.parametrize(
    ("summary", "cause"),
    [
        ("Fixes #123 today.", "cut off at ` #`"),
        ("#123 is fixed.", "cut off at ` #`"),
        ("Allows a # sign.", "cut off at ` #`"),
        ("`send` is faster.", "starts with a backtick"),
        ("@cached is new.", "starts with `@`"),
        ("*args are accepted.", "starts with `*`"),
        ("!important is kept.", "starts with `!`"),
        ("&amp is decoded.", "anchor"),
        ("Note: it is faster.", "holds a colon"),
        ("[Docs](https://example.com) moved.", "starts with `[`"),
        ("[WIP]", "reads it as a list"),
        ('"Fast" is the default.', "starts with a quote"),
        ("> 5 items work.", "starts with `>`"),
    ],
)
def test_text_that_yaml_would_spoil_gets_its_cause_and_a_correction_that_works(summary, cause):
    _, (problem,) = parse(f"type: fix\nsummary: {summary}\n")
    assert problem.line == 2
    assert cause in problem.message
    assert read("type: fix\n" + problem.fix.removeprefix("write it as\n")).summary == summary


@pytest.mark.parametrize(
    ("text", "line", "message", "fix"),
    [
        ("", 1, "is empty", "type: fix"),
        ("Just words.\n", 1, "holds no keys", "summary:"),
        ("type: fix\n", 1, "`summary` is missing", "summary:"),
        ("type: fix\nsumary: Text.\n", 2, "`sumary` is not a key", "`summary`"),
        ("type: featrue\nsummary: Text.\n", 1, "not a type", "`type: feature`"),
        ("type: fix\nsummary:\n", 2, "is empty", "say what changed"),
        ("type: fix\nsummary: TODO\n", 2, "placeholder", "say what changed"),
        ("type: fix\nsummary: <describe the change>\n", 2, "placeholder", "say what changed"),
        (HEAD + "migration: |\n  TODO: say what to do.\n", 3, "placeholder", "delete the key"),
        (HEAD + "Summary: Again.\n", 3, "given twice", "line 2"),
        (HEAD + "---\n" + HEAD, 4, "second document", "file of its own"),
        ("type:fix\nsummary: Text.\n", 1, "needs `: `", "type: fix"),
        ("type: fix\n  summary: Text.\n", 2, "not in line", "\nsummary: Text."),
        ("type: fix\nsummary: |\nText.\n", 3, "not indented", "\n  Text."),
        ("type: fix\nsummary: |\n\tText.\n", 3, "a tab", "\n  Text."),
        ("type: fix\nsummary: |\n\u00a0\u00a0Text.\n", 3, "a no-break space", "\n  Text."),
        (CLAIM.replace("    symbol", "   symbol"), 5, "not in line", "\n    symbol: pkg.send"),
        (CLAIM.replace("pkg.send", "`pkg.send`"), 5, "a backtick", "symbol: pkg.send"),
        (HEAD + "issues: [1, 2\n", 3, "not YAML", "brackets"),
        (HEAD + "details: One.\n\n  Two.\n", 3, "joins the lines", "details: |"),
        (HEAD + 'details: "In `C:\\temp`."\n', 3, "backslash", "C:\\temp"),
        (HEAD + "<<<<<<< HEAD\nprs: 1\n=======\n", 3, "merge conflict", "keep one side"),
        (HEAD + "details: \x1b Red.\n", 3, "U+001B", "delete it"),
        (HEAD + 'details: "\\e[31mRed."\n', 3, "U+001B", "single quotes"),
        (HEAD + "api: [pkg.send]\n", 3, "needs `change` and `symbol`", "change: added"),
        (CLAIM.replace("-added", "-aded"), 4, "not a kind of change", "`change: parameter-added`"),
        (CLAIM.replace("parameter-added", "added"), 6, "has no `parameter`", "`change: parameter-added`"),
        (CLAIM.replace("parameter-added", "parameter-renamed"), 4, "needs `to`", "`to:`"),
        (CLAIM.replace("timeout", "[a, b]"), 6, "one value", "one claim for each"),
        (CLAIM.replace("timeout", "**options"), 6, "starts with `*`", "parameter: '**options'"),
        (CLAIM + "    default: lambda x: x\n", 7, "holds a colon", "default: |\n      lambda x: x"),
        (b"type: fix\nsummary: Caf\xe9.\n", 2, "not Unicode", "UTF-8"),
    ],
)
def test_a_mistake_is_one_problem_with_its_line_and_its_fix(text, line, message, fix):
    _, (problem,) = parse(text)
    assert (problem.file, problem.line) == ("slug.yaml", line)
    assert message in problem.message
    assert fix in problem.fix


@pytest.mark.parametrize("summary", ["TODO comments are kept.", "Resolved a TODO: the cache.", "Todo lists render."])
def test_prose_about_a_todo_is_no_placeholder(summary):
    assert read(f"type: fix\nsummary: '{summary}'\n").summary == summary


def test_one_mistake_hides_neither_the_others_nor_the_claims():
    entry, problems = parse(CLEAN.replace("Sending", "`send`").replace("fix", "fxi") + "colour: red\n")
    assert sorted(problem.line for problem in problems) == [1, 2, 9]
    assert entry == replace(MEANT, summary="`send` can time out.")


def test_an_expression_that_yaml_refuses_does_not_become_a_string():
    entry, _ = parse(CLAIM + "    default: lambda x: x\n")
    assert entry.claims == (Claim("parameter-added", "pkg.send", "timeout"),)


def test_endless_brackets_are_a_problem_at_their_line():
    assert [problem.line for problem in parse("type: fix\nsummary: " + "[" * 100_000)[1]] == [2]


def billion_laughs():
    rows = [f"k{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["k0: &a0 [laugh]", *rows])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("summary: " + "[" * 30, "nested more than 20 deep", id="brackets"),
        pytest.param("api:\n" + "- " * 5000 + "x", "nested more than 20 deep", id="dashes"),
        pytest.param(billion_laughs(), "aliases stand for more than 64 KiB", id="aliases"),
        pytest.param(HEAD + "#" * MAX_BYTES, "larger than 1 MiB", id="size"),
    ],
)
def test_a_file_past_a_limit_is_refused(text, message):
    entry, (problem,) = parse(text)
    assert entry is None
    assert message in problem.message
