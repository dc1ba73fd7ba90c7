"""Finds what may announce a deprecation: a warning in a body, or a passage in a docstring."""

import ast
import inspect
import re
from collections.abc import Iterator, Sequence

import griffe

from signote._internal.python.expressions import argument, dotted_name, last_name
from signote._internal.python.outline.bodies import Def, defaults, statements
from signote._internal.python.outline.messages import message_of
from signote._internal.python.outline.model import Notice

_DEPRECATION = "DeprecationWarning"
_OF_A_WARNING = re.compile("warn|deprecat|legacy|obsolete")
_DIRECTIVE = re.compile(r"^( *)\.\. deprecated *:: *\S*(.*(?:\n(?:\1 +.*)?$)*)", re.MULTILINE)
_ABOUT_A_PART = re.compile(r"\b(parameter|argument|keyword|kwarg|attribute|option|passing|default)s?\b", re.IGNORECASE)
_ABOUT_AN_ACTION = re.compile(r"[A-Z][a-z]+ing \w.* (?:is|has been) (?:now )?deprecated")
_ABOUT_A_USE = re.compile(
    r"""\b(values?|options?|passing|support|default|using|setting|specifying|non|with|for)\b|=|['"]\w""", re.IGNORECASE
)
# "Deprecated. Use …" and "Deprecated alias for …", but not "Deprecated values are …".
_OPENS_SO = re.compile(
    r"(?:\(?optional\)?)?\W*deprecated\b(?! (?!alias|and|argument|in|keyword|name|parameter|since|use)\w)",
    re.IGNORECASE,
)
_SAYS_SO = (
    r"(?:^|[.!]\s+)(?:this (?:\w+ )?(?:parameter|argument|keyword|option)|(?:the )?\W*{name}\W*(?: \w+)?)"
    r" (?:is|has been) (?:now )?deprecated"
)


def documented(node: Def | ast.ClassDef | ast.Module, name: str) -> Notice | None:
    """Sphinx's `deprecated` directive counts, unless it stands under a parameter or speaks of one."""
    docstring = ast.get_docstring(node, clean=False) or ""
    if ".. deprecated" not in docstring:
        return None
    texts = (match[2].strip() for match in _DIRECTIVE.finditer(inspect.cleandoc(docstring)) if not match[1])
    whole = (text for text in texts if _is_about_whole(text.partition(". ")[0], name.rpartition(".")[2]))
    return next((Notice(_DEPRECATION, repr(text)) for text in whole), None)


def documented_parameters(node: Def | ast.ClassDef) -> dict[str, Notice]:
    """The parameters whose description says that they are deprecated, in any style that griffe can parse."""
    docstring = ast.get_docstring(node, clean=False) or ""
    if "deprecated" not in docstring.lower():
        return {}
    # A directive at the margin is about the whole, though a parser may add it to the last parameter.
    described = described_parameters(_DIRECTIVE.sub(lambda m: m[0] if m[1] else "", inspect.cleandoc(docstring)))
    return {name: Notice(_DEPRECATION, repr(text)) for name, text in described.items() if _deprecates(name, text)}


def described_parameters(docstring: str) -> dict[str, str]:
    """What a docstring, with its indentation removed, says of each parameter."""
    for style in griffe.Parser.google, griffe.Parser.numpy, griffe.Parser.sphinx:
        sections = griffe.Docstring(f"\n{docstring}").parse(style, warnings=False)
        listed = (section.value for section in sections if section.kind.value in ("parameters", "other parameters"))
        if found := {row.name: row.description for rows in listed for row in rows if row.name.isidentifier()}:
            return found
    return {}


def unconditional(body: Sequence[ast.stmt]) -> Notice | None:
    """The first warning, if no call can have returned before it."""
    for place, statement in enumerate(body):
        if isinstance(statement, ast.Expr) and (notice := raised_by(statement, body)):
            before = statements(one for one in body[:place] if isinstance(one, ast.If | ast.Try))
            return None if any(isinstance(one, ast.Return) for one in before) else notice
    return None


def if_given(function: Def) -> dict[str, Notice]:
    """The parameters for which it warns under a test that they were given."""
    spelled = {name: ast.unparse(default) for name, default in defaults(function.args).items()}
    found: dict[str, Notice] = {}
    for statement in function.body:
        if isinstance(statement, ast.If):
            for block, holds in ((statement.body, True), (statement.orelse, False)):
                if notice := next(filter(None, (raised_by(inner, block) for inner in block)), None):
                    found |= dict.fromkeys(_given(statement.test, holds, spelled), notice)
        for changed in statements([statement]):  # From here on, a test no longer tells what the caller gave.
            for target in changed.targets if isinstance(changed, ast.Assign) else ():
                spelled.pop(dotted_name(target) or "", None)
    return found


def raised_by(statement: ast.stmt, block: Sequence[ast.stmt] = ()) -> Notice | None:
    """The warning that a statement raises, if that may be about a deprecation. `block` may give its message a name."""
    if not (isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call)):
        return None
    category = _category(call)
    if category is None:
        return None
    variables = {dotted_name(s.targets[0]): s.value for s in block if isinstance(s, ast.Assign)}
    return Notice(category, message_of(call, variables))


def _category(call: ast.Call) -> str | None:
    name = last_name(call.func).lower().strip("_")
    if not _OF_A_WARNING.search(name):
        return None
    is_conditional = re.search("maybe|check|_if|ignore|filter|suppress|silence|enable|assert", name)
    if "warn" in name and "deprecat" in name and not is_conditional:
        return _DEPRECATION
    if name != "warn":
        return dotted_name(call.func)
    if (message := argument(call, 0, "message")) is None:
        return None
    category = argument(call, 1, "category") or (message.func if isinstance(message, ast.Call) else None)
    texts = [part.value for part in ast.walk(message) if isinstance(part, ast.Constant)]
    says_so = re.search("deprecat|remov|renamed", str(texts), re.IGNORECASE) is not None
    if category is None or last_name(category) == "format":
        return _DEPRECATION if "deprecated" in str(texts) and "log" not in (dotted_name(call.func) or "") else None
    # A FutureWarning often announces new behaviour, not a removal.
    return None if last_name(category) == "FutureWarning" and texts and not says_so else dotted_name(category)


def _given(test: ast.expr, holds: bool, defaults: dict[str, str]) -> Iterator[str]:
    """The parameters for which the test comes out so whenever they differ from their defaults."""
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            yield from _given(inner, not holds, defaults)
        case ast.BoolOp(op, operands) if isinstance(op, ast.Or) == holds:
            yield from (name for operand in operands for name in _given(operand, holds, defaults))
        case ast.Name(name) if defaults.get(name) in (("None", "False") if holds else ("True",)):
            yield name
        case ast.Compare(ast.Name(name), [op], [other]) if defaults.get(name) == ast.unparse(other):
            if isinstance(op, ast.IsNot | ast.NotEq if holds else ast.Is | ast.Eq):
                yield name


def _deprecates(name: str, description: str) -> bool:
    """Whether a parameter's description deprecates all of it, and not one value or one way to use it."""
    if "deprecated" not in description.lower():  # spares compiling a pattern for its name
        return False
    if directive := _DIRECTIVE.search(description):
        subject = re.split(r"deprecated|will be|\. |\b[Uu]se\b", " ".join(directive[2].split()))[0]
        return not _ABOUT_A_USE.search(re.sub(rf"""['"]{name}['"]""", "", subject))
    text = " ".join(description.split())
    return bool(_OPENS_SO.match(text) or re.search(_SAYS_SO.format(name=name), text, re.IGNORECASE))


def _is_about_whole(notice: str, name: str) -> bool:
    subject = re.split(r"\b(?:[Uu]se|Call|See|in favou?r of|replaced)\b", notice)[0]
    quoted = re.match(r"(?:The )?(?::\w+:)?[`*]+~?([\w.]+)", subject)
    if quoted and name in quoted[1].split("."):
        return True
    if _ABOUT_AN_ACTION.match(subject) and not re.search(rf"\b(?:this|{name})\b", subject):
        return False
    return not _ABOUT_A_PART.search(subject) and not (quoted and re.search("deprecated|removed|ignored", subject))
