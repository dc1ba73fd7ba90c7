"""Puts each paragraph on one line, for places that show every line end as a break."""

import re

# A break that was asked for, the first line of an alert, and display math. Before a footnote, a line has to end too.
_ENDS_LINE = re.compile(r"(?:  |(?<!\\)(?:\\\\)*\\|^\[!\w+\]|\$\$)$")
_STARTS_LINE = re.compile(r"\[\^[\w-]+\]:|\$\$")


def unwrap(markdown: str) -> str:
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(markdown)
    lines = markdown.split("\n")
    for token in reversed(tokens):
        if token.type == "inline" and token.map:
            # These are the paragraph's lines without the signs of the lists and quotes around it.
            own = token.content.split("\n")
            for index in reversed(range(1, len(own))):
                number = token.map[0] + index
                if not _ENDS_LINE.search(own[index - 1]) and not _STARTS_LINE.match(own[index].lstrip()):
                    rest = lines.pop(number)
                    lines[number - 1] = f"{lines[number - 1].rstrip()} {rest[rest.find(own[index].strip()) :]}"
    return "\n".join(lines)
