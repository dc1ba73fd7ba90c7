# A project as signote 0.1.0 kept it, commit by commit. Each commit has the files that it changed. Never edit it.
- tag: v0.9.0
  files:
    pyproject.toml: |
      [project]
      name = "pkg"
      version = "0"

      [tool.signote]
      snapshots = "delta"
    src/pkg/__init__.py: |
      from ._core import *
      from ._log import Log as _Log

      log = _Log()
    src/pkg/_checks.py: |
      def even(number): ...
    src/pkg/_core.py: |
      def send(data, retries=3): ...
      def close(): ...
      def flush(wait=True): ...
    src/pkg/_log.py: |
      class Log:
          def write(self, text, _depth=0): ...
    src/pkg/checks.py: |
      from ._checks import *
    src/pkg/kinds.py: |
      import abc
      import enum
      import functools


      def _unless_readonly(method):
          @functools.wraps(method)
          def wrapper(*args, **kwargs):
              return method(*args, **kwargs)

          return wrapper


      class Kind(enum.IntEnum):
          A = enum.auto()


      class Sink(abc.ABC):
          @abc.abstractmethod
          def put(self, item, _rank=0): ...

          @_unless_readonly
          def drop(self, item): ...

          def size(self): ...
- tag: v1.0.0
  files:
    RELEASE.md: |
      <!-- signote: written by `signote export`. Edit the entries in the changelog folder, not this file. -->

      # Release 1.0.0

      Released 2026-01-01.

      <!-- signote:640bd7df-f69cb758 -->

      # Release 0.9.0

      Released 2026-12-25.

      <!-- signote:c3a2c9df-69f5d25e -->
    changelog/0.9.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 1
      revision: 1
      package: pkg
      origin: git pkg=2059ba4aedf493c38a4d07d4aac4489699a1c53d
      sha256: ca7097a434428c74b7dc566e4a993ceec1231177544f0fd2c1bb0ec3ab73490b

      pkg module  # in pkg/__init__.py
      pkg.checks module  # also even; in pkg/checks.py
      pkg.checks.even function(number)  # in pkg/_checks.py
      pkg.close function()  # in pkg/_core.py
      pkg.flush function(wait=True)  # in pkg/_core.py
      pkg.kinds module  # in pkg/kinds.py
      pkg.kinds.Kind class  # bases enum.IntEnum builtins.int enum.ReprEnum enum.Enum
      pkg.kinds.Kind.A attribute  # open; opaque
      pkg.kinds.Sink class()
      pkg.kinds.Sink.drop property  # read-only
      pkg.kinds.Sink.put function(item, _rank=0)
      pkg.kinds.Sink.size function()
      pkg.log attribute  # open; opaque
      pkg.send function(data, retries=3)  # in pkg/_core.py
    changelog/0.9.0/release.yaml: |
      format: 1
      date: 2026-12-25
      complete: false
    changelog/1.0.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 1
      revision: 1
      package: pkg
      origin: git pkg=2059ba4aedf493c38a4d07d4aac4489699a1c53d
      sha256: ca7097a434428c74b7dc566e4a993ceec1231177544f0fd2c1bb0ec3ab73490b
      base: 0.9.0 ca7097a434428c74b7dc566e4a993ceec1231177544f0fd2c1bb0ec3ab73490b
    changelog/1.0.0/release.yaml: |
      format: 1
      date: 2026-01-01
      previous: 0.9.0
    changelog/unreleased/release.yaml: |
      format: 1
      previous: 1.0.0
- tag: v1.1.0
  files:
    RELEASE.md: |
      <!-- signote: written by `signote export`. Edit the entries in the changelog folder, not this file. -->

      # Release 1.1.0

      Released 2026-02-01.

      ## Major Features and Improvements

      *   Sending can time out.

      ## Bug Fixes

      *   Flushing always waits.

      <!-- signote:d7e87a68-d1e094fa -->

      # Release 1.0.0

      Released 2026-01-01.

      <!-- signote:640bd7df-f69cb758 -->

      # Release 0.9.0

      Released 2026-12-25.

      <!-- signote:c3a2c9df-69f5d25e -->
    changelog/1.1.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 1
      revision: 1
      package: pkg
      origin: git pkg=228577a89b5666b9bf3a903fc8db8c048d52dc1a
      sha256: 37b0a91cd71bea08d73c08900a3d66666ba84719b604ea86c31fc275d9b76471
      base: 1.0.0 ca7097a434428c74b7dc566e4a993ceec1231177544f0fd2c1bb0ec3ab73490b

      pkg.flush function(*args, **kwargs)  # in pkg/_core.py
      pkg.send function(data, retries=3, timeout=None)  # in pkg/_core.py
    changelog/1.1.0/flush.yaml: |
      type: fix
      summary: Flushing always waits.
      api:
        - {change: parameter-removed, symbol: pkg.flush, parameter: wait}
    changelog/1.1.0/release.yaml: |
      format: 1
      date: 2026-02-01
      previous: 1.0.0
    changelog/1.1.0/sending-can-time-out.yaml: |
      type: feature
      summary: Sending can time out.
      api:
        - change: parameter-added
          symbol: pkg.send
          parameter: timeout
          default: None
    changelog/unreleased/release.yaml: |
      format: 1
      previous: 1.1.0
    src/pkg/_core.py: |
      def send(data, retries=3, timeout=None): ...
      def close(): ...
      def flush(*args, **kwargs): ...
