"""The table of rules, as `signote explain` prints it."""

from textwrap import fill, indent

from signote._internal.rules.table import RULES, Rule


def format_rule(rule: Rule) -> str:
    paragraphs = (f"Fires when {rule.summary}.", rule.explanation)
    prose = "\n\n".join(fill(text, 80, break_on_hyphens=False) for text in paragraphs)
    return f"{rule.id} ({rule.default} by default)\n\n{prose}\n\nExample:\n\n{indent(rule.example, '    ')}\n"


def format_rule_list() -> str:
    width = max(map(len, RULES))
    return "".join(f"{rule.id:{width}}  {rule.default:7}  {rule.summary}\n" for rule in RULES.values())
