"""What the message of a deprecation says: which names to use instead, and in which version the old one goes."""

import ast
import re
from collections.abc import Iterator, Mapping

from signote._internal.python.expressions import dotted_name

_REPLACEMENT_KEYWORDS = ("alternative", "instead", "new", "new_name", "replacement", "use_instead")
_REMOVAL_KEYWORDS = ("expected_removal", "removal", "remove_in", "removed_in", "removed_version", "removal_version")
_ADVICE = re.compile(
    r"(?<!not )(?<!n't )(?<!never )(?<!avoid )(?<!stop )(?<!for )"
    r"\b(?:use|using|call(?:ing)?|prefer|switch to|in favou?r of|replaced (?:by|with)|renamed? to|renamed|moved to"
    r"|(?:alias|name) (?:for|of))"
    r":?(?: |(?=`))(?:using )?(?:the )?(?:new )?(?:(?:argument|class|function|keyword|method|parameter|property) )?"
    r"(?P<advice>.*?)(?=[.;](?: |$)|$| instead of | rather than |, (?:which|because|since|as|not) )",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"""(?<![\w.=:/`'"*~])(?::[\w:]+:)?(?P<quote>[`'"*~]*)@?(?:self\.|\.)?(?P<name>[^\W\d]\w*+(?:\.\w+)*+)(?!\.\*)"""
    r"(?=(?P<after>\(| (?:instead|argument|parameter)|[.,;]|$)?)",
    re.IGNORECASE,
)
_NO_NAME = re.compile(r"None|True|False|\w\.\w")
_REMOVAL = re.compile(
    r"\b(?:be|for|to be|and) (?:remov|dropp|delet)\w+ (?:in|from|by|with|starting(?: with)?) "
    r"(?:[a-z][\w-]* ){0,2}v?(\d+(?:\.\d+)*)\b(?!-\d)",
    re.IGNORECASE,
)


def message_of(call: ast.Call, variables: Mapping[str | None, ast.expr] | None = None) -> str:
    """An expression for the text of a call that warns or deprecates. Keywords such as `alternative` become words."""
    given = [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg in ("message", "msg", "reason"))]
    given = [(variables or {}).get(dotted_name(node), node) for node in given]
    texts = ["".join(_strings(node)) for node in given]
    for keyword in call.keywords:
        name, text = keyword.arg, dotted_name(keyword.value) or "".join(_strings(keyword.value))
        if name in _REPLACEMENT_KEYWORDS:
            texts.append(f"use `{text.strip('`')}`" if " " not in text else f"use {text}")
        elif name in _REMOVAL_KEYWORDS:
            texts.append(f"to be removed in {text}")
        elif name not in ("message", "msg", "reason") and " " in text:
            texts.append(text)
    if not any(texts) and (constant := next(filter(None, map(dotted_name, given)), None)):
        return constant
    return repr(". ".join(filter(None, texts)))


def replacements_in(message: str) -> Iterator[str]:
    """The names in each sentence that recommends something, from the word that does so.

    A plain word counts only if it comes first and ends a clause, or a word like `instead` follows.
    """
    for advice in _ADVICE.finditer(" ".join(word for word in message.split() if "://" not in word)):
        for match in _NAME.finditer(advice["advice"]):
            name, after = match["name"], match["after"]
            is_first = match.start() == 0 and (match["quote"] or after is not None)
            is_code = "`" in match["quote"] or after == "(" or "." in name or "_" in name
            if (is_first or is_code) and not _NO_NAME.fullmatch(name):
                yield name


def removal_in(message: str) -> str | None:
    match = _REMOVAL.search(" ".join(message.split()))
    is_year = match is not None and "." not in match[1] and len(match[1]) == 4
    return match[1] if match and not is_year else None


def _strings(node: ast.AST) -> Iterator[str]:
    """The text in an expression, in order, with a mark for each part that is filled in."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.FormattedValue():
            yield "{}"
        case ast.JoinedStr(parts) | ast.Call(ast.Name() | ast.Attribute(ast.Name()), parts):
            yield from (text for part in parts for text in _strings(part))
        case ast.BinOp(left, ast.Add(), right):
            yield from (*_strings(left), *(list(_strings(right)) or ["{}"]))
        case ast.BinOp(template, ast.Mod()) | ast.Call(ast.Attribute(template, "format")):
            yield from _strings(template)
