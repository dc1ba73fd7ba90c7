import pytest

from signote._internal.errors import SignoteError
from signote._internal.python.outline.dialects import PYTHON_2, dialect
from signote._internal.python.outline.text import ModuleText


@pytest.mark.parametrize(
    "code",
    [
        'print "%f"',
        'if x: print "can\'t"',
        "exec code in scope",
        "x = `y`",
        "x = a <> b",
        "x = 0777",
        "x = 10L",
        "x = ur'a'",
        "raise ValueError, 'no'",
        "def f(a, (b, c)): pass",
        "f = lambda (a, b): a",
        "try: pass\nexcept (A, B), e: pass\nprint x",
    ],
)
def test_python_2_gets_no_advice_to_install_a_newer_python(code):
    with pytest.raises(SignoteError) as caught:
        ModuleText(code.encode(), "pkg/old.py")
    assert ("Python 2" in caught.value.message, "newer" in str(caught.value)) == (True, False)


@pytest.mark.parametrize(
    ("code", "version"),
    [
        ("except ValueError, error:", PYTHON_2),
        ("except ValueError, Problem:\n    print Problem", PYTHON_2),
        ("except ValueError, KeyError:\n    '''\n    print it\n    '''", (3, 14)),
        ("except ValueError, error:\n    from re import error", (3, 14)),
        ("x = t'{y}'  # `y`", (3, 14)),
        ('x = ("can\'t" +', None),
        ("x = 1.05 +", None),
    ],
)
def test_a_line_is_judged_by_its_code_and_not_its_text(code, version):
    assert dialect(code, 1) == version
