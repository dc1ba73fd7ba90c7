"""What source says of a deprecation: of which parameter, what to use instead, and until when."""

import pytest

OTHERS = "import warnings\nfrom warnings import deprecated\ndef read(path): ...\nclass Reader: ...\n"
WARN = "warnings.warn('no more', DeprecationWarning)"


@pytest.mark.parametrize(
    ("message", "replacement", "removal"),
    [
        ("Use `read` instead.", "pkg.read", None),
        ("Use pkg.read() instead; it will be removed in 3.0.", "pkg.read", "3.0"),
        ("Deprecated since 1.2 in favour of :class:`Reader`, and will be removed in version 2.", "pkg.Reader", "2"),
        ("It was renamed to read.", "pkg.read", None),
        ("Use`read`, or else use pkg.Reader.", "pkg.read,pkg.Reader", None),
        (
            "Use `read(mode=pkg.MODE)` followed by `Reader()`. `os.read` is slow.",
            "pkg.read,pkg.Reader",
            None,
        ),
        ("Consider using `@otherlib.read(fast=True)`, e.g. as at https://example.com/a.html.", "otherlib.read", None),
        ("Use :class:`_core.Reader`.", "pkg.Reader", None),
        ("Use pkg.read instead of pkg.Reader.", "pkg.read", None),
        ("It is meant for use with `otherlib.Saver`; do not call `read`.", None, None),
        ("Do not use `load`.", None, None),
        ("Use read access, which is faster.", None, None),
        ("It will be removed in 2027.", None, None),
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        "@deprecated({!r})\ndef load(): ...",
        "def load():\n    warnings.warn({!r}, DeprecationWarning)",
        "def load():\n    text = {!r}\n    warnings.warn(text, DeprecationWarning)",
        'def load():\n    """Loads.\n\n    .. deprecated:: 1.2\n       {}\n    """',
    ],
)
def test_the_message_gives_a_public_replacement_and_a_version(read, form, message, replacement, removal):
    load = read(OTHERS + form.format(message)).get("pkg.load")
    assert (load.is_deprecated, load.replacement, load.removal) == (True, replacement, removal)


@pytest.mark.parametrize(
    ("body", "is_deprecated"),
    [
        (f"if raw is not None:\n        {WARN}", True),
        (f"if raw:\n        {WARN}", True),
        (f"if raw is None:\n        pass\n    else:\n        {WARN}", True),
        (f"if raw is None:\n        {WARN}", False),
        (f"if raw == 'fast':\n        {WARN}", False),
        (f"if raw and path:\n        {WARN}", False),
        (f"raw = raw or path\n    if raw is not None:\n        {WARN}", False),
        ("if raw is not None:\n        warnings.warn('slow', UserWarning)", False),
        ('"""Loads.\n\n    Args:\n        raw: Deprecated. It does nothing.\n    """', True),
        ('"""Loads.\n\n    :param raw: This parameter is deprecated.\n    """', True),
        ('"""Loads.\n\n    Parameters\n    ----------\n    raw : bool\n        .. deprecated:: 1.2\n    """', True),
        ('"""Loads.\n\n    Args:\n        raw: Deprecated values are ignored.\n    """', False),
    ],
)
def test_a_parameter_is_deprecated_only_if_every_use_of_it_is(read, body, is_deprecated):
    load = read(f"{OTHERS}def load(path, raw=None):\n    {body}").get("pkg.load")
    assert (load.is_deprecated, [p.is_deprecated for p in load.parameters]) == (False, [False, is_deprecated])


def test_the_message_may_be_a_constant_after_other_arguments(read):
    code = f"{OTHERS}_WHY = 'Use `read` instead.'\n@deprecated(None, _WHY)\ndef load(): ..."
    assert read(code).get("pkg.load").replacement == "pkg.read"


def test_a_directive_after_the_last_parameter_is_about_the_function(read):
    docstring = '"""Loads.\n\n    :param raw: Whether to decode.\n\n    .. deprecated:: 1.2\n    """'
    load = read(f"def load(raw=None):\n    {docstring}").get("pkg.load")
    assert (load.is_deprecated, load.parameter("raw").is_deprecated) == (True, False)


@pytest.mark.parametrize(
    ("notice", "is_deprecated"),
    [
        ("Returning a tuple from a callable is deprecated.", False),
        ("Calling this function is deprecated.", True),
        ("Calling ``load`` is deprecated.", True),
    ],
)
def test_a_directive_about_one_way_to_use_a_function_does_not_deprecate_it(read, notice, is_deprecated):
    code = f'def load():\n    """Loads.\n\n    .. deprecated:: 1.2\n       {notice}\n    """'
    assert read(code).get("pkg.load").is_deprecated == is_deprecated


def test_a_diff_names_the_replacement_of_a_deprecated_and_of_a_removed_parameter(run):
    plain, gone = "def load(mode=None, raw=None): ...", "def load(mode=None): ..."
    warning = "warnings.warn('Use `mode`. It will be removed in 2.0.', DeprecationWarning)"
    marked = "import warnings\n" + plain.replace("...", f"\n    if raw is not None:\n        {warning}")
    for pair, kind in (((plain, marked), "deprecated"), ((marked, gone), "parameter-removed")):
        (change,) = run(*pair, options=("--format", "json")).json["changes"]
        assert (change["change"], change["replacement"], change["removal"]) == (kind, "mode", "2.0")
    assert "(use `mode`, to be removed in 2.0)" in run(plain, marked).out
