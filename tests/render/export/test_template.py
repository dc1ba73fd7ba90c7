import pytest

from tests.support.maintainer import fix


@pytest.fixture
def render(export, tmp_path):
    def run(template, *arguments, name="notes.jinja"):
        (tmp_path / name).write_text(template)
        return export({"leak": fix("No <b> leak.")}, "--template", name, *arguments)

    return run


def test_a_template_gets_what_the_json_holds(render):
    template = "{% for release in releases %}\n{{ project.name }} {{ release.version }}: {{ release.entries[0].summary"
    assert render(template + " }}\n{% endfor %}\n").out == "pkg 1.1.0: No <b> leak.\n"
    assert render(template + " | markdown }}\n{% endfor %}\n").out == "pkg 1.1.0: No &lt;b> leak.\n"


def test_a_template_for_html_escapes_by_itself(render):
    assert render("{{ releases[0].entries[0].summary }}", name="notes.html.jinja").out == "No &lt;b&gt; leak.\n"


def test_a_restructuredtext_file_is_sealed_with_its_own_kind_of_comment(render, tmp_path):
    for word in ("First", "Second"):
        assert render(word, "--output", "news.rst").code == 0
        assert (tmp_path / "news.rst").read_text().startswith(f"{word}\n\n.. signote:")


@pytest.mark.parametrize(
    "line",
    [
        "{{ project.__class__.__mro__ }}",
        "{{ cycler.__init__.__globals__ }}",
        "{% include 'pyproject.toml' %}",
        "{{ releases.clear() }}",
        "{{ 'a' * 10000000000 }}",
        "{{ 9 ** 9 ** 9 }}",
        "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}",
        "{{ releases | random }}",
        "{{ misspelt }}",
        "{{ 1 / 0 }}",
        "{% endfor %}",
    ],
)
def test_a_template_that_fails_or_reaches_out_is_an_error_at_its_line(render, line):
    result = render(f"Title\n{line}")
    assert (result.code, result.out) == (2, "") and "notes.jinja:2: the template failed" in result.err


def test_a_template_cannot_write_without_end(render):
    assert "writes more than" in render("{% for _ in range(9999) %}{{ 'a' * 99999 }}{% endfor %}").err


@pytest.mark.parametrize("arguments", [("--format", "github"), ("--template", "notes.jinja")])
def test_a_cross_reference_in_the_highlights_becomes_code(export, tmp_path, arguments):
    (tmp_path / "notes.jinja").write_text("{{ releases[0].highlights | markdown }}")
    assert export({}, *arguments, release="highlights: See :func:`pkg.send`.\n").out == "See `pkg.send`.\n"
