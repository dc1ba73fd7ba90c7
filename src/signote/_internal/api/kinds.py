"""Every kind of change as a row of data. The rows feed the diff, the claims, all output, the schema and the manual."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

KindName = Literal[
    "added",
    "removed",
    "moved",
    "deprecated",
    "kind-changed",
    "async-changed",
    "base-removed",
    "parameter-added",
    "parameter-removed",
    "parameter-required",
    "parameter-renamed",
    "parameter-reordered",
    "parameter-kind-changed",
    "default-changed",
    "type-changed",
    "value-changed",
    "extra-removed",
    "command-removed",
    "python-raised",
    "python-dropped",
    "behavior-changed",
    "hidden",
]


class Kind(Struct, frozen=True):
    name: KindName
    wording: str
    example: str
    category: Literal["added", "deprecated", "removed", "changed", "hidden"] = "changed"
    about: Literal["path", "symbol", "parameters", "distribution"] = "symbol"
    """What it changes: whether a path exists, the symbol that is there, its parameters, or the distribution."""
    is_in_signatures: bool = True
    """If not, the diff never reports it, and a claim of it is taken at its word."""
    needs: tuple[str, ...] = ()
    """The keys of its claim, beside `change` and `symbol`."""
    may_have: tuple[str, ...] = ()
    breaks: bool = False
    exception: str = ""
    """When the opposite of `breaks` holds."""
    broken_call: str = ""
    parameter_wording: str = ""
    """Takes the place of `wording` where the `parameter` is optional and is given."""
    expression: str = ""
    """For a change from one expression to another: what the two are."""
    refutation: str = "the {expression} of {subject} did not change"
    """Why a claim is false if the two APIs do not differ in this way."""
    is_slight: bool = False
    """A missing claim is at most a warning."""
    halves: tuple[KindName, ...] = ()
    """The removal and the addition that together say the same."""
    as_parameter: KindName | None = None
    """For an attribute that the constructor takes too: the same change, as a change to that parameter."""
    echoes: tuple[KindName, ...] = ()
    """For a constructor's parameter: the changes that follow for the attribute of the same name."""
    verbs: str = ""
    """A pattern for the words in which a changelog mentions it."""

    @property
    def parameter_key(self) -> str:
        """The key of its claim that names the part which changed. An extra, a command and a Python are such parts."""
        return self.needs[0] if self.about == "distribution" else "parameter"

    @property
    def takes_path_away(self) -> bool:
        return self.about == "path" and self.category != "added"


# The same words serve for a symbol and for a parameter.
_ADDING = "add|new|introduc|support|expos|accept|gain|take"
_REMOVING = "remov|drop|delet|gone|no longer"
_CHANGING_KIND = "keyword|position|property|attribute|method"

_ROWS = (
    Kind(
        "added",
        "added",
        "a new symbol, or a new path to an old one",
        category="added",
        about="path",
        exception="it is an abstract method",
        broken_call="MyStore()",
        refutation="{name} was already in {since}",
        as_parameter="parameter-added",
        verbs=_ADDING,
    ),
    Kind(
        "removed",
        "removed",
        "`send` is gone, now only raises an error, or has only its annotation left",
        category="removed",
        about="path",
        breaks=True,
        broken_call="send(x)",
        refutation="{name} still exists",
        as_parameter="parameter-removed",
        verbs=_REMOVING,
    ),
    Kind(
        "moved",
        "moved to `{to}`",
        "`pkg.a.send` is now `pkg.b.send`",
        about="path",
        needs=("to",),
        breaks=True,
        broken_call="from pkg.a import send",
        refutation="{name} still exists",
        halves=("removed", "added"),
        verbs="mov|renam",
    ),
    Kind(
        "deprecated",
        "deprecated",
        "`send` gets `@deprecated`",
        category="deprecated",
        may_have=("parameter", "replacement", "removal"),
        parameter_wording="parameter `{parameter}` deprecated",
        refutation="{subject} was already deprecated in {since}",
        verbs="deprecat",
    ),
    Kind(
        "kind-changed",
        "changed its kind",
        "a method becomes a property, abstract or a generator; a setter is lost; a class becomes final or gains "
        "`__slots__`; `import pkg` no longer binds a submodule",
        breaks=True,
        broken_call="pool.size()",
        refutation="the kind of {name} did not change: it is {now.kind}",
        verbs=_CHANGING_KIND,
    ),
    Kind(
        "async-changed",
        "changed between plain and async",
        "`def` becomes `async def` or the reverse, or a coroutine becomes an asynchronous generator",
        breaks=True,
        broken_call="data = fetch(url)",
        refutation="{name} was {async_or_not} before, too",
        verbs="async|await|coroutine",
    ),
    Kind(
        "base-removed",
        "lost a base class",
        "`ParseError` is no longer a `ValueError`",
        breaks=True,
        broken_call="except ValueError:",
        refutation="{name} lost no base class",
        verbs="inherit|subclass|base",
    ),
    Kind(
        "parameter-added",
        "new parameter `{parameter}`",
        "`send(data, tag=None, retries=3)`",
        category="added",
        about="parameters",
        needs=("parameter",),
        may_have=("default",),
        exception="it is required, shifts another, is a named tuple's field, or is passed to overrides",
        broken_call="send(x, 5)",
        refutation="{name} already had the parameter `{claim.parameter}` in {since}",
        echoes=("added",),
        verbs=_ADDING,
    ),
    Kind(
        "parameter-removed",
        "parameter `{parameter}` removed",
        "`retries` is gone",
        category="removed",
        about="parameters",
        needs=("parameter",),
        breaks=True,
        exception="`**kwargs` passes it on to something that has it",
        broken_call="send(x, retries=5)",
        refutation="{name} still has the parameter `{claim.parameter}`",
        echoes=("removed",),
        verbs=_REMOVING,
    ),
    Kind(
        "parameter-required",
        "parameter `{parameter}` is now required",
        "`retries` loses its default",
        about="parameters",
        needs=("parameter",),
        breaks=True,
        broken_call="send(x)",
        refutation="{subject} was already required in {since}",
        echoes=("value-changed",),
        verbs="requir|mandatory",
    ),
    Kind(
        "parameter-renamed",
        "parameter `{parameter}` renamed to `{to}`",
        "`attempts=3` takes the place of `retries=3`",
        about="parameters",
        needs=("parameter", "to"),
        breaks=True,
        broken_call="send(x, retries=5)",
        refutation="{name} already had the parameter `{claim.to}` in {since}",
        halves=("parameter-removed", "parameter-added"),
        echoes=("added", "removed"),
        verbs="renam",
    ),
    Kind(
        "parameter-reordered",
        "parameters reordered",
        "`send(retries, data)`",
        about="parameters",
        breaks=True,
        broken_call="send(x, 5)",
        refutation="no parameter of {name} changed its position",
        verbs="order|position",
    ),
    Kind(
        "parameter-kind-changed",
        "parameter `{parameter}` is passed in another way",
        "`send(data, *, retries=3)`",
        about="parameters",
        needs=("parameter",),
        exception="callers can no longer pass it as they did",
        broken_call="send(x, 5)",
        refutation="{subject} was already {now.kind} in {since}",
        verbs=_CHANGING_KIND,
    ),
    Kind(
        "default-changed",
        "default of `{parameter}` changed",
        "`retries=5`, or a first default",
        about="parameters",
        needs=("parameter",),
        may_have=("default",),
        expression="default",
        echoes=("value-changed",),
        verbs="default",
    ),
    Kind(
        "type-changed",
        "type changed",
        "`data: str` becomes `data: Path`",
        may_have=("parameter",),
        parameter_wording="type of `{parameter}` changed",
        exception="the type provably no longer fits, or a class's number of type parameters changes",
        broken_call='send("x")',
        expression="type",
        is_slight=True,
        as_parameter="type-changed",
        echoes=("type-changed",),
        verbs="typ|annotat|return",
    ),
    Kind(
        "value-changed",
        "value changed",
        "`LIMIT = 16`",
        may_have=("value",),
        exception="it is an enum member's, or a `Literal` loses a member",
        broken_call="Color(1)",
        expression="value",
        is_slight=True,
        as_parameter="default-changed",
    ),
    Kind(
        "extra-removed",
        "extra `{parameter}` removed",
        "the distribution no longer has the extra `html`",
        category="removed",
        about="distribution",
        needs=("extra",),
        breaks=True,
        broken_call="pip install pkg[html]",
        refutation="{name} did not lose an extra `{claim.parameter}`",
        verbs=_REMOVING,
    ),
    Kind(
        "command-removed",
        "command `{parameter}` removed",
        "the distribution no longer installs `pkg-admin`",
        category="removed",
        about="distribution",
        needs=("command",),
        breaks=True,
        broken_call="pkg-admin",
        refutation="{name} did not lose a command `{claim.parameter}`",
        verbs=_REMOVING,
    ),
    Kind(
        "python-raised",
        "now needs Python {parameter} or later",
        "`requires-python` goes from `>=3.9` to `>=3.11`",
        about="distribution",
        needs=("python",),
        refutation="the oldest Python that {name} allows did not rise to {claim.parameter}",
        verbs="python",
    ),
    Kind(
        "python-dropped",
        "no longer installs on Python {parameter}",
        "`requires-python` gains `<3.13` or `!=3.13.*`",
        about="distribution",
        needs=("python",),
        refutation="{name} gained no upper bound or exclusion that starts at Python {claim.parameter}",
    ),
    Kind(
        "behavior-changed",
        "behaviour changed",
        "`send` now blocks. No signature shows this, so only a claim can say it",
        is_in_signatures=False,
        may_have=("parameter",),
        exception="the entry's type is `breaking`",
        parameter_wording="behaviour of `{parameter}` changed",
    ),
)
KINDS: Mapping[KindName, Kind] = {kind.name: kind for kind in _ROWS}
HIDDEN = Kind("hidden", "out of sight", "`send` becomes compiled", category="hidden")
"""Source no longer shows the symbol, or its signature. That is told as changes are, but is not one and has no claim."""
