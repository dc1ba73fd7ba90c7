"""Extras, commands and the oldest Python go from pyproject.toml to claims, the version and the guide."""

import pytest

from tests.support.branches import Topic
from tests.support.library import entry

PYPROJECT = '[project]\nname = "pkg"\nversion = "0"\n{}\n[tool.signote]\n'
BEFORE = 'requires-python = ">=3.9"\noptional-dependencies.html = []\nscripts.pkg-send = "pkg:send"'
AFTER = 'requires-python = ">=3.10"'


@pytest.fixture
def topic(repo):
    topic = Topic.start(repo)
    topic.library.write({"pyproject.toml": PYPROJECT.format(BEFORE)})
    topic.start_from("def send(): ...")
    topic.library.write({"pyproject.toml": PYPROJECT.format(AFTER)})
    return topic


def test_new_drafts_their_claims_and_the_guide_shows_them(topic):
    topic.commit()
    assert topic.lint() == ["undocumented-change"] * 3
    library = topic.library
    drafted = (library.root / library.signote("new", "--summary", "Less is promised.").out.strip()).read_text()
    assert all(line in drafted for line in ("extra: html", "command: pkg-send", "python: "))
    topic.commit()
    assert topic.lint() == []
    assert library.signote("release", "--format", "json").json["version"] == "2.0.0"
    guide = library.signote("upgrade", "1.0.0", "2.0.0").out
    assert all(text in guide for text in ("extra `html` removed", "command `pkg-send` removed", "Python 3.10 or later"))


@pytest.mark.parametrize("claim", ["extra-removed pkg extra=fast", "python-raised pkg python=3.12"])
def test_a_claim_that_the_metadata_does_not_bear_out_is_false(topic, claim):
    topic.commit(less=entry(claim, type="breaking"))
    assert len(topic.findings("false-claim")) == 1
