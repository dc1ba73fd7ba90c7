"""Every setting, once. Loading, validation and the manual all read this table."""

from signote._internal.config import shapes
from signote._internal.config.shapes import Named, Option, Rows, Table, list_of, one_of, one_or_more, or_false, template

DEFAULT_EXPERIMENTAL = ("*.experimental",)

_LINKS = (
    Option("issue", template(shapes.LINK, "id"), '"https://bugs.example.com/{id}"', "An issue: `{id}`."),
    Option("pr", template(shapes.LINK, "id"), '"https://review.example.com/{id}"', "A pull request: `{id}`."),
    Option("author", template(shapes.LINK, "name"), '"https://example.com/~{name}"', "A contributor: `{name}`."),
    Option(
        "source",
        template(shapes.LINK, "tag", "version", "file"),
        '"https://code.example.com/{tag}/{file}"',
        "A source file: `{tag}`, `{version}`, `{file}`.",
    ),
    Option(
        "reference",
        template(shapes.LINK, "symbol", "path", "version"),
        '"https://docs.example.com/{version}/api/#{symbol}"',
        "A symbol in your API reference: `{symbol}` with dots, `{path}` with slashes, `{version}`.",
    ),
)
_EXEMPTIONS = (
    Option(
        "paths",
        list_of(shapes.LINE),
        '["src/acme/_vendor/*"]',
        "Folders or globs of files whose changes need no entry.",
    ),
    Option("labels", list_of(shapes.LINE), '["no-changelog"]', "Pull-request labels."),
    Option("authors", list_of(shapes.LINE), '["dependabot[bot]"]', "Pull-request authors, such as bots."),
)
_IGNORE = (
    Option("symbol", shapes.PATTERN, '"acme.LIMIT"', "A full path, or a `*` pattern."),
    Option("change", shapes.KEYWORD, '"value-changed"', "The kind of change, or `hidden`."),
    Option("reason", shapes.TEXT, '"It is computed at build time."', "Why it is not real, for later maintainers."),
)
_FOLLOW = (
    Option("distribution", shapes.DISTRIBUTION, '"acme-core"', "Its name on the package index."),
    Option(
        "module",
        one_or_more(shapes.IMPORT_NAME),
        '"acme_core.api"',
        "A module of it that is part of your API. Of a list, the first that exists.",
        is_optional=True,
    ),
    Option(
        "at",
        shapes.IMPORT_NAME,
        '"acme.core"',
        "The path under which your users reach that module.",
        is_optional=True,
    ),
)

SECTIONS = {
    "The package": (
        Option(
            "package",
            one_or_more(shapes.IMPORT_NAME),
            '"acme"',
            "The name that users import, or a [list of them](adopting.md#several-packages).",
            "every package that the distribution ships",
            is_shared=False,
        ),
        Option(
            "source",
            or_false(one_or_more(shapes.FOLDER)),
            '"src"',
            "The folder that holds the package, or a list of folders. `false` makes the project history-only: it has "
            "recorded releases, but no code to check.",
            "where the package is found, such as `src` or the root",
        ),
        Option(
            "distribution",
            shapes.DISTRIBUTION,
            '"acme-client"',
            "The name on the package index.",
            "`[project] name`, or Poetry's",
            is_shared=False,
        ),
        Option(
            "alias",
            shapes.IMPORT_NAME,
            '"ac"',
            "The short name that users import the package as. Claims and settings may use it, and the notes show it.",
            is_shared=False,
        ),
    ),
    "Reading the API": (
        Option(
            "exclude",
            list_of(shapes.PATTERN),
            '["acme.compat", "*.vendored"]',
            "Parts of the package that are not public, as dotted prefixes or globs.",
        ),
        Option(
            "include",
            list_of(shapes.PATTERN),
            '["acme._logs", "*._repr_html_"]',
            "Names that are public although they start with an underscore, as dotted paths or globs. Including "
            "`acme._logs` does not include `acme._logs._cache`.",
        ),
        Option(
            "export-decorators",
            list_of(shapes.PATTERN),
            '["acme_export"]',
            "Decorators that [declare the API](declared-api.md), where a build generates the public modules.",
        ),
        Option(
            "follow",
            Rows(Table(_FOLLOW)),
            '[{ distribution = "acme-core", module = "acme_core.api", at = "acme.core" }]',
            "Distributions on the index that [hold a part of your API](adopting.md#several-packages).",
        ),
        Option(
            "keyword-parameters",
            list_of(shapes.PATTERN),
            '["name"]',
            "Parameters that callers always pass by keyword. Moving one to another position then breaks nothing.",
        ),
        Option(
            "deprecation-decorators",
            list_of(shapes.PATTERN),
            '["acme._compat.deprecated"]',
            "Your own decorators that deprecate a function or a class. The last parts of the dotted name are enough.",
        ),
        Option(
            "parameter-deprecation-decorators",
            list_of(shapes.PATTERN),
            '["acme._compat.deprecated_args"]',
            "Your own decorators that deprecate parameters, and take the names of those parameters as strings.",
        ),
        Option(
            "keyword-only-decorators",
            list_of(shapes.PATTERN),
            '["acme._compat.keywords_only"]',
            "Your own decorators or wrappers that make a function take keywords only.",
        ),
        Option(
            "ignore",
            Rows(Table(_IGNORE)),
            '[{ symbol = "acme.LIMIT", change = "value-changed", reason = "It is computed at build time." }]',
            "Changes that signote reports, but that are not real. Each row needs all three keys.",
        ),
    ),
    "Checking": (
        Option(
            "rules",
            Named(one_of("error", "warning", "note", "off", warn="warning", false="off")),
            '{ unknown-name = "off" }',
            "A severity for a [rule](rules.md): `error`, `warning`, `note` or `off`.",
            "each rule's own",
        ),
        Option(
            "versioning",
            shapes.VERSIONING,
            '"none"',
            "What a version number promises: `semver`, `none`, or a [calendar scheme](releasing.md#calendar-versions) "
            "such as `YY.MINOR.MICRO`.",
            "`semver`",
        ),
        Option(
            "experimental",
            list_of(shapes.PATTERN),
            '["acme.labs"]',
            "Parts of the package that may change freely, as dotted prefixes or globs. There, the rules about versions "
            "and deprecations give only notes.",
            f"`{DEFAULT_EXPERIMENTAL[0]}`",
        ),
        Option(
            "experimental-decorators",
            list_of(shapes.PATTERN),
            '["acme._marks.beta"]',
            "Your own decorators that make a function or a class `experimental`. The last parts of the dotted name are "
            "enough.",
        ),
        Option(
            "native-sources",
            list_of(shapes.LINE),
            '["csrc", "kernels/*.cu"]',
            "Folders or globs of files outside the package that are built into it, so that a change to them "
            "[needs an entry](lint.md#native-code).",
            "only those that the build settings name",
        ),
        Option(
            "exempt",
            Table(_EXEMPTIONS),
            '{ labels = ["no-changelog"] }',
            "Branches that get no [`missing-entry`](lint.md#exemptions). Their API changes still need claims.",
        ),
    ),
    "The changelog": (
        Option("changelog", shapes.PATH, '"changes"', "The folder of entries and snapshots.", "`changelog`"),
        Option(
            "types",
            Named(shapes.LINE),
            '{ fix = "Fixed", packaging = "Packaging" }',
            "Titles for the [types of entry](entries.md). A new name adds a type, whose section goes before `other`.",
            "the built-in types",
        ),
        Option("tag", template(shapes.TAG, "version"), '"acme-{version}"', "How releases are tagged.", "`v{version}`"),
        Option(
            "skip-tags",
            list_of(shapes.LINE),
            '["v2.0.0a*"]',
            "Names or globs of tags that fit `tag`, but are not releases.",
        ),
        Option(
            "version-files",
            list_of(shapes.PATH),
            '["pyproject.toml", "src/acme/__init__.py"]',
            "Files in which `release` [writes the version](releasing.md#the-version-in-your-files).",
        ),
        Option(
            "snapshots",
            one_of("whole", "delta"),
            '"delta"',
            "With `delta`, each snapshot stores only what differs from the release before. Use it for a large API.",
            "`whole`",
        ),
    ),
    "Publishing": (
        Option("title", shapes.LINE, '"Acme"', "The project's name in headings.", "`distribution`", is_shared=False),
        Option(
            "notice",
            shapes.TEXT,
            '"These notes are unofficial."',
            "Markdown for the top of every page and of the export.",
        ),
        Option(
            "export",
            or_false(shapes.PATH),
            '"CHANGELOG.md"',
            "The file that `export` and `release` write, or `false` for none.",
            "`RELEASE.md`",
        ),
        Option(
            "export-style",
            one_of("tensorflow", "keep-a-changelog", "rst", "json", restructuredtext="rst"),
            '"keep-a-changelog"',
            "The [format](export.md#formats) of that file: `tensorflow`, `keep-a-changelog`, `rst` or `json`.",
            "`tensorflow`",
        ),
        Option("export-template", shapes.PATH, '"notes.md.jinja"', "Your own Jinja template, in place of a style."),
        Option(
            "export-after",
            shapes.VERSION,
            '"1.4.0"',
            "Only releases after this one are exported. Use it if your changelog "
            "[has the older ones already](export.md#your-own-changelog).",
        ),
        Option(
            "export-undocumented",
            shapes.SWITCH,
            "false",
            '`false` leaves "API Changes Without a Note" out of the export.',
            "`true`",
        ),
        Option(
            "export-heading",
            template(shapes.TEXT, "version", "tag", "previous", "date", patterned="date"),
            '"## {version} ({date})"',
            "A release's [heading](export.md#your-own-changelog), in the markup of the file.",
            "the style's",
        ),
        Option(
            "export-section",
            template(shapes.TEXT, "title"),
            '"### {title}"',
            "The heading of a section in a release.",
            "the style's",
        ),
        Option("export-bullet", shapes.BULLET, '"*"', "The sign that starts a list item.", "the style's"),
        Option(
            "repository",
            or_false(shapes.ADDRESS),
            '"https://github.com/OWNER/acme"',
            "The repository's address, or `false`. On GitHub and GitLab, it gives all `links` but `reference`.",
            "the one in `[project.urls]`",
        ),
        Option(
            "links",
            Table(_LINKS),
            '{ issue = "https://bugs.example.com/{id}" }',
            "Templates for the links in the notes. The table lists the placeholders of each.",
            "those that follow from `repository`",
        ),
    ),
}
PROJECT_OPTIONS = tuple(option for section in SECTIONS.values() for option in section)
SETTINGS = Table(
    (
        *PROJECT_OPTIONS,
        Option("projects", Named(Table(PROJECT_OPTIONS)), '{ acme = { package = "acme" } }', "One table a package."),
    )
)
