# A project as signote 0.3.0 kept it, commit by commit. Each commit has the files that it changed. Never edit it.
- tag: v0.9.0
  files:
    pyproject.toml: |
      [project]
      name = "pkg"
      version = "0"
      requires-python = ">=3.10"
      optional-dependencies = { fast = [] }
      scripts = { pkg = "pkg:send" }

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
    src/pkg/system.py: |
      import sys

      from ._core import send


      def resend(data, **options):
          return send(data, **options)


      def lines(file):
          yield from file


      if sys.platform == "win32":

          def handle(file): ...
- tag: v1.0.0
  files:
    .gitignore: |
      /site/
    RELEASE.md: |
      <!-- signote: written by `signote export`. Edit the entries in the changelog folder, not this file. -->

      # Release 1.0.0

      Released 2026-12-31.

      <!-- signote:5cbde1cc-d0220684 -->

      # Release 0.9.0

      Released 2026-12-31.

      <!-- signote:ef3c97fa-d1559dd6 -->
    changelog/0.9.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 2
      revision: 3
      package: pkg
      origin: git pkg=ac0dd883309b1698de8f96ac8ebc8b5ed348c9c9
      sha256: c17681631a2f493f14eacba46ae2796bb7c99c377b07d2ce8aca1973047816a1

      pkg module  # python >=3.10; in pkg/__init__.py; extras fast; commands pkg
      pkg.checks module  # imported no; in pkg/checks.py
      pkg.checks.even function(number)  # in pkg/_checks.py
      pkg.close function()  # in pkg/_core.py
      pkg.flush function(wait=True)  # in pkg/_core.py
      pkg.kinds module  # imported no; in pkg/kinds.py
      pkg.kinds.Kind class  # bases enum.IntEnum builtins.int enum.ReprEnum enum.Enum
      pkg.kinds.Kind.A attribute = 1
      pkg.kinds.Sink class()
      pkg.kinds.Sink.drop function(item)
      pkg.kinds.Sink.put function(item, _rank=0)  # abstract
      pkg.kinds.Sink.size function()
      pkg.log attribute  # open; instance pkg.log
      pkg.log.write function(text, _depth=0)  # in pkg/_log.py
      pkg.send function(data, retries=3)  # in pkg/_core.py
      pkg.system module  # also send; imported no; in pkg/system.py
      pkg.system.handle function(file)	3.10,3.11,3.12,3.14,Linux,macOS -
      pkg.system.lines function(file)  # gives generator
      pkg.system.resend function(data, **options) accepts (data, *, retries=3)  # to pkg.send
    changelog/0.9.0/release.yaml: |
      format: 1
      date: 2026-12-31
      complete: false
    changelog/1.0.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 2
      revision: 3
      package: pkg
      origin: git pkg=ac0dd883309b1698de8f96ac8ebc8b5ed348c9c9
      base: 0.9.0 e7ffc113092d24fcc76712bba171b70c5eb26858c1e68858c7d3c183fb45c637
      sha256: 8938a9bf3342b7a7815981e5d5741cd020d53ef1938b747c37d32e0754b57786
    changelog/1.0.0/release.yaml: |
      format: 1
      date: 2026-12-31
      previous: 0.9.0
    changelog/unreleased/release.yaml: |
      format: 1
      previous: 1.0.0
- tag: v2.0.0
  files:
    RELEASE.md: |
      <!-- signote: written by `signote export`. Edit the entries in the changelog folder, not this file. -->

      # Release 2.0.0

      Released 2026-12-31.

      ## Breaking Changes

      *   Flushing always waits.

          **Migration:** Leave out `wait`.

      ## Major Features and Improvements

      *   Sending can time out.

      <!-- signote:2c09b9b0-0b5d2d60 -->

      # Release 1.0.0

      Released 2026-12-31.

      <!-- signote:5cbde1cc-d0220684 -->

      # Release 0.9.0

      Released 2026-12-31.

      <!-- signote:ef3c97fa-d1559dd6 -->
    changelog/2.0.0/api.txt: |
      # An API snapshot, written by signote. Do not edit it.
      format: 2
      revision: 3
      package: pkg
      origin: git pkg=32e890e7a46b4b321537b433d403ae93ce4e1b9a
      base: 1.0.0 e7ffc113092d24fcc76712bba171b70c5eb26858c1e68858c7d3c183fb45c637
      sha256: ed6dd88c142cf79578fff9a03eccf2a60fe4ab0284c6437951c0f890d8930876

      pkg.flush function()  # in pkg/_core.py
      pkg.send function(data, retries=3, timeout=None)  # in pkg/_core.py
      pkg.system.resend function(data, **options) accepts (data, *, retries=3, timeout=None)  # to pkg.send
    changelog/2.0.0/flush.yaml: |
      type: breaking
      summary: Flushing always waits.
      api:
        - {change: parameter-removed, symbol: pkg.flush, parameter: wait}
      migration: Leave out `wait`.
    changelog/2.0.0/release.yaml: |
      format: 1
      date: 2026-12-31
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
      def flush(): ...
