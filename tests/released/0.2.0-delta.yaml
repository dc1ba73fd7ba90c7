# A project as signote 0.2.0 kept it, commit by commit. Each commit has the files that it changed. Never edit it.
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
    .gitignore: |
      /site/
    RELEASE.md: |
      <!-- signote: written by `signote export`. Edit the entries in the changelog folder, not this file. -->

      # Release 1.0.0

      Released 2026-01-01.

      <!-- signote:33b76e63-f69cb758 -->

      # Release 0.9.0

      Released 2026-12-25.

      <!-- signote:59586fd6-69f5d25e -->
    changelog/0.9.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 2
      revision: 2
      package: pkg
      origin: git pkg=2059ba4aedf493c38a4d07d4aac4489699a1c53d
      sha256: ff2de04f70bfca901335adcf884c12111e0ccba71c0c58d721ac2df4d380c982

      pkg module  # in pkg/__init__.py
      pkg.checks module  # in pkg/checks.py
      pkg.checks.even function(number)  # in pkg/_checks.py
      pkg.close function()  # in pkg/_core.py
      pkg.flush function(wait=True)  # in pkg/_core.py
      pkg.kinds module  # in pkg/kinds.py
      pkg.kinds.Kind class  # bases enum.IntEnum builtins.int enum.ReprEnum enum.Enum
      pkg.kinds.Kind.A attribute = 1
      pkg.kinds.Sink class()
      pkg.kinds.Sink.drop function(item)  # revision 2
      pkg.kinds.Sink.put function(item, _rank=0)  # abstract
      pkg.kinds.Sink.size function()
      pkg.log attribute  # open; instance pkg.log
      pkg.log.write function(text, _depth=0)  # in pkg/_log.py
      pkg.send function(data, retries=3)  # in pkg/_core.py
    changelog/0.9.0/release.yaml: |
      format: 1
      date: 2026-12-25
      complete: false
    changelog/1.0.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 2
      revision: 2
      package: pkg
      origin: git pkg=2059ba4aedf493c38a4d07d4aac4489699a1c53d
      base: 0.9.0 cd3c0b5ddc31f04d8929f95343a78151fb0c4de46f25c0dd601aaaccb782be02
      sha256: b74545ac19f136f34d3727a897b20d57989fd8d921a1a33dfb38a2c6fb4d5995
    changelog/1.0.0/release.yaml: |
      format: 1
      date: 2026-01-01
      previous: 0.9.0
    changelog/unreleased/release.yaml: |
      format: 1
      previous: 1.0.0
- tag: v2.0.0
  files:
    RELEASE.md: |
      <!-- signote: written by `signote export`. Edit the entries in the changelog folder, not this file. -->

      # Release 2.0.0

      Released 2026-02-01.

      ## Breaking Changes

      *   Flushing always waits.

          **What breaks:** `pkg.flush`: parameter `wait` removed.

          **Migration:** Leave out `wait`.

      ## Major Features and Improvements

      *   Sending can time out.

      <!-- signote:e3099339-e931a5b7 -->

      # Release 1.0.0

      Released 2026-01-01.

      <!-- signote:33b76e63-f69cb758 -->

      # Release 0.9.0

      Released 2026-12-25.

      <!-- signote:59586fd6-69f5d25e -->
    changelog/2.0.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 2
      revision: 2
      package: pkg
      origin: git pkg=228577a89b5666b9bf3a903fc8db8c048d52dc1a
      base: 1.0.0 cd3c0b5ddc31f04d8929f95343a78151fb0c4de46f25c0dd601aaaccb782be02
      sha256: e909ae788095d018d20e15bb7e8b8c3bc35c4e89062329969fa90da71ed2ea87

      pkg.flush function(*args, **kwargs)  # in pkg/_core.py
      pkg.send function(data, retries=3, timeout=None)  # in pkg/_core.py
    changelog/2.0.0/flush.yaml: |
      type: fix
      summary: Flushing always waits.
      api:
        - {change: parameter-removed, symbol: pkg.flush, parameter: wait, unchecked: It takes any arguments now.}
      migration: Leave out `wait`.
    changelog/2.0.0/release.yaml: |
      format: 1
      date: 2026-02-01
      previous: 1.0.0
    changelog/2.0.0/sending-can-time-out.yaml: |
      type: feature
      summary: Sending can time out.
      api:
        - change: parameter-added
          symbol: pkg.send
          parameter: timeout
          default: None
    changelog/unreleased/release.yaml: |
      format: 1
      previous: 2.0.0
    src/pkg/_core.py: |
      def send(data, retries=3, timeout=None): ...
      def close(): ...
      def flush(*args, **kwargs): ...
