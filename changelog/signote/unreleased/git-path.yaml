type: security
summary: On Windows, a `git.exe` in the checkout is no longer run in place of git.
