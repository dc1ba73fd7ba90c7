import pytest

from tests.support.library import CLOSE, CORE, TIMEOUT_CLAIM, WITH_TIMEOUT, Library, entry


@pytest.fixture
def library(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0.0")
    return library


def told(library, version="1.1.0"):
    return {note.written.slug: note for note in library.history().find(version).as_published.entries}


def test_a_final_is_told_against_the_last_final_with_its_candidates_entries(library):
    library.release("1.1.0rc1", WITH_TIMEOUT, timeout=entry(TIMEOUT_CLAIM))
    library.release("1.1.0", late=entry(type="fix"))
    final = library.history().find("1.1.0")
    assert (final.changes, [release.name for release in final.folded]) == ((), ["1.1.0rc1"])
    assert [change.parameter for change in final.as_published.changes] == ["timeout"]
    assert [(note.written.slug, note.release.name) for note in final.as_published.entries] == [
        ("timeout", "1.1.0rc1"),
        ("late", "1.1.0"),
    ]
    assert final.previous.as_published is final.previous


@pytest.mark.parametrize(
    ("code", "there", "back"),
    [
        (CORE + "def flush(): ...\n", "added pkg.flush", "removed pkg.flush"),
        (WITH_TIMEOUT, TIMEOUT_CLAIM, "parameter-removed pkg.send parameter=timeout"),
        (CORE.replace(CLOSE, ""), "removed pkg.close", "added pkg.close"),
        (
            CORE.replace("3", "4"),
            "default-changed pkg.send parameter=retries default=4",
            "default-changed pkg.send parameter=retries",
        ),
        (
            CORE.replace("retries", "n"),
            "parameter-renamed pkg.send parameter=retries to=n",
            "parameter-renamed pkg.send parameter=n to=retries",
        ),
    ],
)
def test_entries_whose_claims_cancel_out_are_left_out(library, code, there, back):
    library.release("1.1.0rc1", code, there=entry(there), prose=entry())
    library.release("1.1.0", CORE, back=entry(back, type="breaking"))
    assert list(told(library)) == ["prose"]


def test_an_entry_stays_with_the_claims_that_did_not_cancel_out(library):
    library.release("1.1.0rc1", WITH_TIMEOUT + "def flush(): ...\n", both=entry(TIMEOUT_CLAIM, "added pkg.flush"))
    library.release("1.1.0", WITH_TIMEOUT, back=entry("removed pkg.flush", type="breaking"))
    assert [claim.written.change for note in told(library).values() for claim in note.claims] == ["parameter-added"]


@pytest.mark.parametrize(
    ("code", "claim", "parameter"),
    [
        (WITH_TIMEOUT.replace("None", "5"), "default-changed pkg.send parameter=timeout default=5", "timeout"),
        (WITH_TIMEOUT.replace("timeout", "wait"), "parameter-renamed pkg.send parameter=timeout to=wait", "wait"),
    ],
)
def test_a_feature_that_a_later_candidate_reworked_is_still_told(library, code, claim, parameter):
    library.release("1.1.0rc1", WITH_TIMEOUT, timeout=entry(f"{TIMEOUT_CLAIM} default=None"))
    library.release("1.1.0rc2", code, rework=entry(claim, type="breaking"))
    library.release("1.1.0")
    ((checked,),) = (note.claims for note in told(library).values())
    assert (checked.verdict.name, checked.written.parameter, checked.breaking) == ("verified", parameter, False)
    assert library.history().find("1.1.0").as_published.undocumented == ()


def test_two_moves_are_told_as_one(library):
    library.release("2.0.0a1", CORE.replace("close", "shut"), one=entry("moved pkg.close to=pkg.shut", type="breaking"))
    library.release("2.0.0", CORE.replace("close", "end"), two=entry("moved pkg.shut to=pkg.end", type="breaking"))
    assert [(j.path, j.written.to) for note in told(library, "2.0.0").values() for j in note.claims] == [
        ("pkg.close", "pkg.end")
    ]


def test_an_entry_that_names_an_alias_follows_its_symbol_through_a_move(library):
    def code(module, parameters):
        return {"a.py": "", "b.py": "", module: f"def send({parameters}): ...\ntransmit = send"}

    library.release("1.1.0", code("a.py", "data, retries"))
    lost = entry("parameter-removed pkg.a.transmit parameter=retries", type="breaking")
    library.release("2.0.0rc1", code("a.py", "data"), lost=lost)
    library.release("2.0.0", code("b.py", "data"), moved=entry("moved pkg.a.send to=pkg.b.send", type="breaking"))
    assert [claim.path for claim in told(library, "2.0.0")["lost"].claims] == ["pkg.b.send"]


def test_imported_releases_do_not_fold(library):
    library.release("1.1.0rc1", settings="imported: true\ncomplete: false", early=entry())
    library.release("1.1.0", late=entry())
    assert list(told(library)) == ["late"]


def test_the_candidates_of_the_very_first_release_fold_too(tmp_path):
    library = Library.create(tmp_path)
    library.release("1.0.0rc1", send=entry("added pkg.send"), close=entry("added pkg.close"))
    library.release("1.0.0", CORE.replace(CLOSE, ""), gone=entry("removed pkg.close", type="breaking"))
    assert list(told(library, "1.0.0")) == ["send"]


def test_a_backport_names_the_final_and_not_its_candidate(library):
    fix = entry(type="fix", summary="Sending no longer hangs.")
    library.release("1.0.1", hang=fix, other=entry(summary="One thing."))
    library.release("1.1.0rc1", previous="1.0.0", hang=fix, other=entry(summary="Another thing."))
    library.release("1.1.0")
    assert {slug: note.also_in for slug, note in told(library, "1.0.1").items()} == {"hang": ("1.1.0",), "other": ()}
    assert told(library)["hang"].also_in == ("1.0.1",)


@pytest.mark.parametrize("type", ["security", "fix"])
def test_a_fix_is_still_told_when_its_claim_was_taken_back(library, type):
    library.release("1.1.0rc1", WITH_TIMEOUT, hole=entry(TIMEOUT_CLAIM, type=type))
    library.release("1.1.0", CORE, back=entry("parameter-removed pkg.send parameter=timeout", type="breaking"))
    assert {slug: note.claims for slug, note in told(library).items()} == {"hole": ()}


@pytest.mark.parametrize(("own", "all"), [("", "One.\n\nTwo."), ("highlights: New. Two.", "New. Two.\n\nOne.")])
def test_a_final_keeps_the_highlights_of_its_candidates(library, own, all):
    library.release("1.1.0rc1", settings="highlights: One.")
    library.release("1.1.0rc2", settings="highlights: Two.")
    library.release("1.1.0", settings=own)
    assert library.history().find("1.1.0").as_published.written.highlights == all
