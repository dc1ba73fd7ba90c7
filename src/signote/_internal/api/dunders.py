"""Which names of a class are public."""

_OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_PROTOCOLS = """
    call enter exit aenter aexit await iter next aiter anext reversed len contains getitem setitem delitem
    lt le gt ge neg pos abs invert int float complex index round bytes fspath get set delete class_getitem
"""
# What `object` has too, such as `__repr__` and `__eq__`, is missing here: without it a caller's code still runs.
_PUBLIC = frozenset(
    f"__{name}__"
    for name in (*_PROTOCOLS.split(), *(side + op for op in _OPERATORS.split() for side in ("", "r", "i")))
)


def is_public_member(name: str) -> bool:
    return (name.isidentifier() and not name.startswith("_")) or name in _PUBLIC


def is_operator(name: str) -> bool:
    """Whether Python itself passes the arguments, so that nobody uses the parameters' names."""
    return name in _PUBLIC and name != "__call__"
