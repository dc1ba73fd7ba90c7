"""Binds the names of an import statement."""

import ast
import builtins
from dataclasses import replace
from functools import partial

from signote._internal.callers.values import Later, Offered, OwnModule, Starred, Value
from signote._internal.callers.walking.cursor import Cursor
from signote._internal.python.exports import star_names
from signote._internal.python.program import Module, unwrap


def bind_import(cursor: Cursor, node: ast.Import) -> None:
    for alias in node.names:
        value, top = cursor.imported(alias.name, alias.lineno), alias.name.partition(".")[0]
        if not alias.asname and top != alias.name:
            value = replace(cursor, is_rehearsal=True).imported(top, alias.lineno)
        cursor.namespace.names[alias.asname or top] = value


def bind_import_from(cursor: Cursor, node: ast.ImportFrom) -> None:
    names = cursor.namespace.names
    if node.level:
        package = cursor.scan.modules.package_above(cursor.module, node.level)
        module = cursor.descend(package, node.module.split(".") if node.module else [])
    else:
        module = cursor.imported(node.module or "", node.lineno)
    for alias in node.names:
        if alias.name == "*":
            names.update(_starred(module, cursor))
        elif isinstance(module, OwnModule) and cursor.cover.is_for_typing:
            # Such an import often closes a ring, so the module may not be whole yet.
            quiet = replace(cursor, is_rehearsal=True)
            names[alias.asname or alias.name] = Later(partial(quiet.attribute, module, alias.name, alias.lineno))
        else:
            value = module and cursor.attribute(module, alias.name, alias.lineno, error="ImportError", is_called=None)
            names[alias.asname or alias.name] = value


def _starred(module: Value, cursor: Cursor) -> dict[str, Value]:
    if isinstance(module, OwnModule):
        return {name: value for name, value in module.namespace.names.items() if not name.startswith("_")}
    if not isinstance(module, Offered):
        return {}
    old, new = (
        star_names(side) if isinstance(side, Module) else set() for side in map(unwrap, (module.old, module.new))
    )
    # A name that it no longer brings uncovers what was there before.
    lost = (name for name in old - new if name not in cursor.namespace.names and not hasattr(builtins, name))
    return dict.fromkeys((*new, *lost), Starred(module))
