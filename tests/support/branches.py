"""A library in a git repository, on a branch off main."""

from dataclasses import dataclass

from tests.support.library import Library
from tests.support.repository import Repo


@dataclass(frozen=True)
class Topic:
    repo: Repo
    library: Library

    @classmethod
    def start(cls, repo, folder="", *, is_released=True):
        library = Library.create(repo.root / folder)
        if is_released:
            library.release("1.0.0")
        repo.commit()
        repo.git("checkout", "-q", "-b", "topic")
        return cls(repo, library)

    def commit(self, code=None, **entries):
        if code is not None:
            self.library.code(code)
        self.library.entries(**entries)
        self.repo.commit()

    def merge(self):
        """Bring main up to all that the branch has, so that the branch starts afresh."""
        self.repo.commit()
        self.repo.git("branch", "-f", "main")

    def start_from(self, code):
        """Make this code 1.0.0, on main."""
        self.library.code(code)
        self.library.snapshot("1.0.0")
        self.merge()

    def findings(self, rule, *arguments):
        """The messages of one rule."""
        findings = self.library.signote("lint", "--format", "json", *arguments).json["findings"]
        return [finding["message"] for finding in findings if finding["rule"] == rule]

    def lint(self, *arguments):
        """The rules that fire."""
        result = self.library.signote("lint", "--format", "json", *arguments)
        assert result.code in (0, 1), result.err
        assert result.code == any(finding["severity"] == "error" for finding in result.json["findings"])
        return sorted(finding["rule"] for finding in result.json["findings"])
