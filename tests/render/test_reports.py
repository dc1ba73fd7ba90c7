import json
import re

import pytest
from markdown_it import MarkdownIt

from signote._internal.render.plain import printable
from signote._internal.render.reports import (
    format_github,
    format_gitlab,
    format_json,
    format_markdown,
    format_text,
    printout_of,
)
from signote._internal.rules.audit import Report
from signote._internal.rules.finding import Finding
from tests.support.library import WITH_TIMEOUT, Library

HOSTILE = (
    "::stop-commands::x\n  ::error::forged\r::warning::forged"
    "\x1b]0;title\x07\x9b2J\u2028::x ##[error]y ###[group]z\n```\n@someone <b>"
)
FORMATS = [format_text, format_json, format_github, format_gitlab, format_markdown]


def reports(*findings, remarks=()):
    return [Report(None, findings, {"verified": 2, "refuted": 1, "unverifiable": 0}, remarks)]


def printout(*findings, remarks=()):
    return printout_of(reports(*findings, remarks=remarks))


def finding(message="it is wrong", *, severity="error", file="a.yaml", line=3, fix="mend it", **keys):
    return Finding("false-claim", severity, file, line, message, fix, **keys)


def test_text_ends_with_the_counts_and_indents_a_fix_of_several_lines():
    assert format_text(printout(finding(fix="write\nsummary: |"), finding(severity="note", fix=None))) == (
        "a.yaml:3: error[false-claim] it is wrong\n    fix     write\n            summary: |\n\n"
        "a.yaml:3: note[false-claim] it is wrong\n\n"
        "1 error, 1 note. Claims: 2 verified, 1 refuted.\n"
    )


@pytest.mark.parametrize("render", FORMATS)
def test_users_text_can_neither_steer_a_terminal_nor_forge_a_command(render):
    hostile = [finding(HOSTILE, file=HOSTILE, fix=HOSTILE, before=HOSTILE, after=HOSTILE)] * 11
    output = render((reports if render is format_json else printout)(*hostile, remarks=(HOSTILE,)))
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028]|##\[", output)
    commands = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (10 if render is format_github else 0)
    assert all(re.match(r"::error file=[^:,]+,line=3,title=false-claim::", line) for line in commands)


def test_a_large_count_is_written_without_a_separator():
    assert printout(*[finding()] * 1200).summary.startswith("1200 errors.")


def test_ordinary_text_is_printed_as_it_is():
    text = "naïve 名前\n\tstd::vector, #12 and ## Heading [link]"
    assert printable(text) == text


def test_json_keeps_users_text_exactly():
    assert json.loads(format_json(reports(finding(HOSTILE))))["findings"][0]["message"] == HOSTILE


def test_markdown_holds_users_text_in_code_blocks_only():
    html = MarkdownIt().render(format_markdown(printout(finding(HOSTILE, fix=HOSTILE), remarks=(HOSTILE,))))
    assert "someone" in html
    assert "someone" not in re.sub(r"<pre>.*?</pre>", "", html, flags=re.DOTALL)


def test_markdown_fits_its_limit_with_the_errors_first_and_says_what_is_missing():
    text = format_markdown(printout(*[finding("é" * 50, severity="note")] * 50, finding("grave")), limit=2000)
    assert len(text.encode()) <= 2000
    assert "grave" in text
    assert f"{51 - text.count('```text')} more" in text


def test_github_escapes_messages_and_properties():
    assert format_github(printout(finding("50%", file="a,b:c%.py", severity="note"))).startswith(
        "::notice file=a%2Cb%3Ac%25.py,line=3,title=false-claim::50%25%0Afix     mend it\n"
    )


@pytest.mark.parametrize("start", ["", "x", "xx"])
def test_github_cuts_a_long_message_between_two_escapes(start):
    message = format_github(printout(finding(start + "%" * 5000))).splitlines()[0].split("::")[2]
    assert len(message) <= 4096
    assert re.fullmatch("x*(%25)+…", message)


def test_github_logs_what_it_would_not_annotate():
    output = format_github(printout(*(finding(f"number {n}") for n in range(12)), finding(severity="warning")))
    assert (output.count("::error "), output.count("::warning "), "number 11" in output) == (10, 1, True)


def test_gitlab_fingerprints_are_unique_and_survive_a_change_of_line():
    before, after = (json.loads(format_gitlab(printout(finding(line=n), finding(line=n + 1)))) for n in (3, 30))
    assert [issue["fingerprint"] for issue in before] == [issue["fingerprint"] for issue in after]
    assert before[0]["fingerprint"] != before[1]["fingerprint"]
    assert (before[0]["severity"], before[0]["location"]) == ("major", {"path": "a.yaml", "lines": {"begin": 3}})


@pytest.fixture
def nested(repo):
    library = Library.create(repo.root / "python")
    library.release("1.0.0")
    library.code(WITH_TIMEOUT)
    return library


@pytest.mark.parametrize(
    ("name", "is_from_top"), [("text", 0), ("json", 0), ("github", 1), ("gitlab", 1), ("markdown", 1)]
)
def test_formats_for_ci_name_files_from_the_repositorys_root(nested, name, is_from_top):
    result = nested.signote("check", "--format", name)
    assert (result.code, result.out.count("src/pkg/__init__.py"), result.out.count("python/src/")) == (
        1,
        1,
        is_from_top,
    )


def test_the_step_summary_is_added_to_and_kept_within_its_limit(nested, tmp_path, monkeypatch):
    summary = tmp_path / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    for earlier, expected in (("Tests passed.", "parameter: timeout"), ("x" * (2**20 - 300), "1 more")):
        summary.write_text(earlier)
        nested.signote("check", "--format", "github")
        assert summary.read_text().startswith(earlier)
        assert expected in summary.read_text()
        assert summary.stat().st_size <= 2**20
