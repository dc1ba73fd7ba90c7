import pytest
import yaml

from signote._internal.rules.table import RULES


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_rule_is_listed_and_explained_with_an_example(signote, rule):
    assert rule.summary in signote("explain").out
    assert rule.example.splitlines()[-1] in signote("explain", rule.id).out
    assert set(yaml.safe_load(rule.example)) <= {"type", "summary", "api"}


def test_a_misspelt_rule_gets_the_nearest(signote):
    result = signote("explain", "false-clam")
    assert (result.code, "false-claim" in result.err) == (2, True)
