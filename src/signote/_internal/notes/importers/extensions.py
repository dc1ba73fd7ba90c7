"""What site builders add to Markdown, written as plain Markdown. Lines keep their numbers."""

import re
import textwrap
from collections.abc import Callable

from signote._internal.notes.backticks import code_span

CODE = (
    r"(?P<code>^[ \t]*(?P<fence>```+|~~~+)[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence)"
    r"|(?<![`\\])(?P<ticks>`+)(?!`)(?:.|\n(?!\n)){1,2000}?(?<!`)(?P=ticks)(?!`))"
)
"""Goes first in a pattern, so that what follows does not match inside code."""

_ADMONITIONS = (
    "admonition|attention|caution|danger|error|hint|important|info|note|seealso|tip|warning"
    "|deprecated|versionadded|versionchanged|versionremoved"
)
# MyST and Docusaurus write `:::`, and pymdownx `///`. Between backticks, only an admonition's name tells it from code.
_FENCED = re.compile(
    rf"^(?P<margin> *)(?P<sign>:::+|///+|```+(?=\{{(?:{_ADMONITIONS})\}})) ?\{{?(?P<kind>[A-Za-z-]+)\}}?"
    r"(?P<title>(?: .*|\[.*)?)\n(?P<body>(?:.*\n){0,300}?) *(?P=sign) *$" + f"|{CODE}",
    re.MULTILINE,
)
_INDENTED = re.compile(
    rf"{CODE}|^(?P<margin> *)(?:!!!|\?\?\?\+?) ?"
    rf'(?P<kind>(?i:{_ADMONITIONS})\b|[A-Za-z-]+(?= *$| +"))(?P<title>.*)'
    r"(?P<body>(?:\n(?: *\n)*(?P=margin)(?:  |\t).*)*)",
    re.MULTILINE,
)
_ALERT = re.compile(rf"{CODE}|(?<=>) ?\[!(?P<kind>(?i:{_ADMONITIONS}))\] *$", re.MULTILINE)
_INLINE_TAGS = {"b": "**", "strong": "**", "i": "*", "em": "*", "del": "~~", "summary": "**"}
# A tag without its end is more likely what a note is about than markup.
_ELEMENT = re.compile(
    rf"{CODE}|(?<!\\)<(?P<tag>{'|'.join(_INLINE_TAGS)}|small|sub|sup|span|u|a|code|kbd|tt)(?P<attributes> [^<>]*)?>"
    r"(?P<text>(?:(?!<(?P=tag)\b).|\n(?!\n)){0,2000}?)</(?P=tag)>",
    re.MULTILINE | re.IGNORECASE,
)
_LAYOUT = re.compile(
    rf"{CODE}|^ *</?(?:details|div|p|center|small)\b[^<>\n]*>(?= *(?:$|\*\*))|(?<!\\)<br ?/?> *$|^\([\w.-]+\)= *$",
    re.MULTILINE,
)
_IMAGE = re.compile(rf"{CODE}|(?<!\\)<img (?P<attributes>[^<>]*)>", re.MULTILINE)
_PICTURE = re.compile(
    r"^(?P<margin> *)(?P<sign>```+|:::+)\{(?:image|figure)\} +(?P<source>\S+)\n(?P<options>(?: *:[\w-]+:.*\n)*)"
    r"(?P<caption>(?:.*\n){0,20}?) *(?P=sign) *$" + f"|{CODE}",
    re.MULTILINE,
)
_MAX_NESTING = 3


def without_extensions(text: str) -> str:
    """Admonitions become quotations, and HTML that only sets the look of a text becomes Markdown or goes."""
    for pattern, rewrite in ((_PICTURE, _picture), (_FENCED, _admonition), (_INDENTED, _admonition), (_ALERT, _alert)):
        text = outside_code(pattern, rewrite, text)
    if "<" in text:
        text = outside_code(_IMAGE, _image, text)
        for _ in range(_MAX_NESTING):
            text = outside_code(_ELEMENT, _element, text)
    return outside_code(_LAYOUT, lambda _: "", text)


def outside_code(pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str], text: str) -> str:
    """Rewrites each match of a pattern that has `CODE` in it, other than code."""
    return pattern.sub(lambda found: found["code"] or rewrite(found), text)


def empty_lines(found: re.Match[str]) -> str:
    """What takes the place of a match that is left out, so that later lines keep their numbers."""
    return "\n" * found[0].count("\n")


def admonition_label(kind: str) -> str:
    return f"**{kind.lower().removeprefix('version').replace('seealso', 'see also').capitalize()}:**"


def quote(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def link(text: str, target: str) -> str:
    return f"[{text}]({target.replace('(', '%28').replace(')', '%29')})"


def _alert(found: re.Match[str]) -> str:
    return f" {admonition_label(found['kind'])}"


def _admonition(found: re.Match[str]) -> str:
    title = found["title"].strip(' |"')
    title = title[1:-1] if re.fullmatch(r"\[[^\]]*\]", title) else title
    label = f"**{title}**" if found["kind"] == "admonition" else f"{admonition_label(found['kind'])} {title}".rstrip()
    body = textwrap.dedent(found["body"].removeprefix("\n"))
    body = re.sub(r"\A(?::[\w-]+:.*\n)+", "", body).rstrip()
    text = textwrap.indent(quote(f"{label}\n{body}".rstrip()), found["margin"])
    return text + "\n" * (found[0].count("\n") - text.count("\n"))


def _picture(found: re.Match[str]) -> str:
    alt = "".join(re.findall(r":alt: *(.*)", found["options"]))
    return f"{found['margin']}!{link(alt, found['source'])}\n{found['caption']}" + "\n" * found["options"].count("\n")


def _element(found: re.Match[str]) -> str:
    tag, text = found["tag"].lower(), found["text"]
    if not text.strip():
        return text
    if tag in ("code", "kbd", "tt"):
        return text if "`" in text else code_span(text)
    if tag == "a" and (target := _attribute("href", found)):
        return link(text, target)
    if tag == "sup" and text.isdecimal():
        return f"^{text}"
    sign = "" if "**" in text or "<b>" in text or "<strong>" in text else _INLINE_TAGS.get(tag, "")
    return text.replace(text.strip(), sign + text.strip() + sign)


def _image(found: re.Match[str]) -> str:
    source = _attribute("src", found)
    return "!" + link(_attribute("alt", found) or "", source) if source else found[0]


def _attribute(name: str, tag: re.Match[str]) -> str | None:
    found = re.search(rf"""\b{name}=(["'])(.*?)\1""", tag["attributes"] or "")
    return found[2] if found else None
