import re

import pytest

from tests.support.maintainer import CODE, TIMEOUT, as_html, change, fix, read, release, start

REPOSITORY = 'repository = "https://github.com/OWNER/pkg"\n'
ENTRIES = {
    "leak": "type: fix\nsummary: No leak.\nissues: [12]\nprs: [13]\nauthors: [someone, Some_One Else]\n",
    "pool": "type: feature\narea: pkg.net\nsummary: A pool.\nauthors: ['@Someone']\n",
    "proxy": "type: feature\narea: pkg.net\nsummary: Proxies.\n",
    "quick": "type: feature\nsummary: Quick start.\n",
    "strict": "type: breaking\narea: Command <line>\nsummary: Strict by default.\nmigration: Pass `--lax`.\n",
    "tidy": "type: internal\nsummary: Tidied.\nauthors: [hidden]\n",
}
LINKS = "([#12](https://github.com/OWNER/pkg/issues/12), [#13](https://github.com/OWNER/pkg/pull/13))"
PEOPLE = "Some_One Else, [@Someone](https://github.com/Someone)"


def test_the_default_shape_goes_from_breaking_changes_to_thanks(export):
    settings = REPOSITORY + 'notice = "Unofficial."\n'
    result = export(ENTRIES, settings=settings, release="highlights: The *pool* release.\nyanked: It leaks.\n")
    assert result.out == (
        f"""\
Unofficial.

# Release 1.1.0

Released 2026-02-01.

**This release was yanked.** It leaks.

The *pool* release.

## Breaking Changes

*   Command &lt;line>
    *   Strict by default.

        **Migration:** Pass `--lax`.

## Major Features and Improvements

*   Quick start.
*   `pkg.net`
    *   A pool.
    *   Proxies.

## Bug Fixes

*   No leak. {LINKS}

## Thanks to our Contributors

{PEOPLE}
"""
    )


def test_keep_a_changelog_has_its_own_sections(export):
    result = export(ENTRIES, "--format", "keep-a-changelog", settings=REPOSITORY, release="yanked: true\n")
    assert re.findall("^#+ .*", result.out, re.M) == [
        "## [1.1.0] - 2026-02-01 [YANKED]",
        "### Added",
        "### Changed",
        "### Fixed",
    ]
    assert "\n  - **Breaking:** Strict by default.\n" in result.out and f"\n- No leak. {LINKS}\n" in result.out


def test_a_configured_style_is_what_a_release_writes(repo):
    start(repo, REPOSITORY + 'export = "CHANGELOG.md"\nexport-style = "keep-a-changelog"\n')
    removal = "type: breaking\nsummary: Gone.\napi: [{change: removed, symbol: pkg.close}]\n"
    change(repo, CODE.replace("close", "_close"), gone=removal)
    release(repo, "2.0.0")
    assert as_html(read(repo, "CHANGELOG.md")).startswith(
        '<h1>Changelog</h1><h2><a href="https://github.com/OWNER/pkg/compare/v1.0.0...v2.0.0">2.0.0</a>'
        " - 2026-01-31</h2><h3>Removed</h3>"
    )


@pytest.mark.parametrize("style", ["tensorflow", "keep-a-changelog", "github"])
def test_nested_lists_and_code_stay_inside_their_entry(export, style):
    details = "details: |\n  - one\n    1. deep\n\n  ```make\n  all:\n\n  \trun\n  ```\n"
    entries = {
        "a": "type: fix\narea: Build\nsummary: First.\n" + details,
        "b": "type: fix\narea: build\nsummary: Next.",
    }
    assert as_html(export(entries, "--format", style).out).endswith(
        "<ul><li>Build<ul><li><p>First.</p><ul><li>one<ol><li>deep</li></ol></li></ul>"
        '<pre><code class="language-make">all:\n\n\trun\n</code></pre></li><li><p>Next.</p></li></ul></li></ul>'
    )


@pytest.mark.parametrize("style", ["tensorflow", "keep-a-changelog", "github"])
@pytest.mark.parametrize("text", ["<!-- open", "~~~ open", "<script>alert(1)", "# Release 9", "[last]: /elsewhere"])
def test_no_text_swallows_or_changes_a_later_entry(export, style, text):
    keys = ("summary", "details", "migration", "area", "authors")
    entries = {"a": "type: feature\n" + "".join(f"{key}: '{text}'\n" for key in keys), "z": fix("The [last] one.")}
    html = as_html(export(entries, "--format", style, release=f"highlights: '{text}'\nyanked: '{text}'\n").out)
    assert "<ul><li>The [last] one.</li></ul>" in html
    assert "<script" not in html and "<h1>Release 9" not in html


def test_a_feature_that_breaks_callers_is_listed_once_as_breaking(repo):
    entry = TIMEOUT + "migration: Pass `retries` by keyword.\n"
    change(start(repo), CODE.replace("retries", "timeout=None, retries"), timeout=entry)
    release(repo, "2.0.0")
    assert re.findall("^## .*", read(repo, "RELEASE.md"), re.M) == ["## Breaking Changes"]
    assert "**What breaks:** `pkg.send`: new parameter `timeout` (" in read(repo, "RELEASE.md")


def test_a_deprecation_names_its_replacement_and_its_removal(export):
    claim = "{change: deprecated, symbol: pkg.old, replacement: pkg.new, removal: 2.0}"
    result = export({"old": f"type: deprecation\nsummary: Going.\napi: [{claim}]\n"})
    assert "Going. (replacement: `pkg.new`, to be removed in 2.0)" in result.out


def test_changes_without_a_note_are_brief_but_name_every_break(repo):
    def functions(prefix):
        return "".join(f"def {prefix}{number}(): ...\n" for number in range(10, 40))

    start(repo, 'alias = "pk"\n')
    for version, prefix in (("1.1.0", "old"), ("2.0.0", "new")):
        cycle = read(repo, "changelog/unreleased/release.yaml") + "complete: false\n"
        change(repo, CODE + functions(prefix), release=cycle)
        release(repo, version)
    removed, added = repo.signote("export", "--version", "2.0.0").out.splitlines()[-2:]
    assert removed.startswith("*   **Removed (breaking):** `pk.old10`") and removed.count("`pk.old") == 30
    assert added.startswith("*   Added: `pk.new10`") and added.endswith("`pk.new21`, and 18 more")


def test_json_holds_the_text_as_typed(export):
    summary = "List<int> ##[error] é"
    entries = {**ENTRIES, "a": fix(f"'{summary}'")}
    result = export(entries, "--format", "json", settings=REPOSITORY)
    (found,) = result.json["releases"]
    assert [entry["slug"] for entry in found["entries"]] == ["strict", "quick", "pool", "proxy", "a", "leak"]
    assert found["entries"][4]["summary"] == summary and "##[" not in result.out
    assert found["entries"][5]["issues"] == [{"id": "12", "url": "https://github.com/OWNER/pkg/issues/12"}]
