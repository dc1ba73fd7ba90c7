type: fix
summary: "`export --version` takes the project's tag, and the body of a GitHub release has unwrapped paragraphs."
