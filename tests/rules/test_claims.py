import pytest

from tests.support.library import CLOSE, CORE, TIMEOUT_CLAIM, WITH_TIMEOUT, entry

SHIFTED = CORE.replace("retries=3", "timeout=None, retries=3")


def test_a_false_claim_shows_both_signatures_and_the_parameter_that_was_meant(library):
    library.configure('alias = "p"')
    library.code(WITH_TIMEOUT)
    library.entries(timeout=entry("parameter-added p.send parameter=time"))
    assert library.signote("check").out.startswith(
        "changelog/unreleased/timeout.yaml:5: error[false-claim] p.send has no parameter `time`\n"
        "    before  send(data, retries=3)\n"
        "    after   send(data, retries=3, timeout=None)\n"
        "    fix     did you mean `timeout`?\n"
    )


@pytest.mark.parametrize("typed", ["pkg.sned", "pkg.Send", "pkg._core.send", "send", "pgk.send", "pkg.io.sendd"])
def test_an_unknown_symbol_gets_the_nearest_name(library, typed):
    library.entries(note=entry(f"behavior-changed {typed}"))
    assert [(f.rule, f.fix) for f in library.findings()] == [("unknown-symbol", "did you mean `pkg.send`?")]


def test_a_misspelling_that_kwargs_might_hide_gets_the_nearest_name_too(library):
    library.code(CORE.replace("retries=3", "retries=3, timeout=None, **options"))
    library.entries(note=entry("parameter-added pkg.send parameter=timout"))
    assert library.findings("unverifiable-claim")[0].fix.startswith("did you mean `timeout`?")


def test_a_claim_of_the_wrong_kind_is_told_what_did_change(library):
    library.code(WITH_TIMEOUT)
    library.entries(note=entry("added pkg.send"))
    assert "`parameter-added` of `timeout`" in library.findings("false-claim")[0].fix


@pytest.mark.parametrize("claim", [TIMEOUT_CLAIM, "removed pkg.close", "added pkg.flush"])
@pytest.mark.parametrize("folder", ["1.1.0", "1.3.0", "unreleased"])
def test_a_misplaced_entry_is_told_in_which_release_it_happened(library, folder, claim):
    library.release("1.1.0")
    library.release("1.2.0", WITH_TIMEOUT.replace(CLOSE, "def flush(x): ...\n"))
    library.release("1.3.0")
    library.entries(folder, note=entry(claim))
    (finding,) = (finding for finding in library.findings() if finding.entry == "note")
    assert finding.message.endswith("this happened in 1.2.0")
    assert "changelog/1.2.0/" in finding.fix


def test_an_outdated_default_is_one_finding(library):
    library.code(WITH_TIMEOUT)
    library.entries(timeout=entry(f"{TIMEOUT_CLAIM} default=30"))
    assert library.errors() == ["false-claim"]


@pytest.mark.parametrize(
    ("keys", "errors"),
    [
        ({}, ["unmarked-break"]),
        ({"migration": "Pass `retries` by keyword."}, []),
        ({"type": "breaking"}, []),
        ({"type": "internal", "migration": "Nobody will read this."}, ["unmarked-break"]),
    ],
)
def test_a_break_must_be_marked_in_a_published_entry(library, keys, errors):
    library.code(SHIFTED)
    library.entries(timeout=entry(TIMEOUT_CLAIM, **keys))
    assert library.errors() == errors


def test_an_unmarked_break_says_what_breaks(library):
    library.code(SHIFTED)
    library.entries(timeout=entry(TIMEOUT_CLAIM))
    assert "`retries`" in library.findings("unmarked-break")[0].message


def test_one_entry_that_announces_a_break_is_enough(library):
    library.code(SHIFTED)
    library.entries(timeout=entry(TIMEOUT_CLAIM), shift=entry(TIMEOUT_CLAIM, type="breaking"))
    assert library.errors() == []


def test_an_imported_note_that_does_not_mark_its_break_is_left_to_the_audit_of_the_import(library):
    library.release("1.1.0", SHIFTED, settings="imported: true\ncomplete: false", timeout=entry(TIMEOUT_CLAIM))
    assert [f.rule for f in library.findings()] == []


@pytest.mark.parametrize(
    ("reason", "severities"), [("", ["error", "warning"]), ("unchecked=Logged.", ["note", "note"])]
)
def test_an_unverifiable_claim_is_an_error_until_it_has_a_reason_or_has_shipped(library, reason, severities):
    library.release("1.1.0", shipped=entry(f"deprecated pkg.close {reason}"))
    library.entries(pending=entry(f"deprecated pkg.send {reason}"))
    assert [finding.severity for finding in library.findings("unverifiable-claim")] == severities


@pytest.mark.parametrize(("claim", "rule"), [("added pkg.absent", "unknown-symbol"), ("added pkg.send", "false-claim")])
def test_a_reason_does_not_excuse_a_claim_that_source_refutes(library, claim, rule):
    library.entries(note=entry(f"{claim} unchecked=Generated."))
    assert library.errors() == [rule]
