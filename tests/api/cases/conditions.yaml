- name: a branch for old Pythons is dropped
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info < (3, 8):
          def load(file): ...
          OLD = True
      else:
          def load(path): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: []
- name: a branch on the major version is dropped
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info[0] == 2:
          def load(file): ...
      elif sys.version_info.major >= 3:
          def load(path): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: []
- name: a version flag from a private module picks the branch
  both:
    pkg/_compat.py: |
      import sys
      PY2 = sys.version_info[0] == 2
  old:
    pkg/__init__.py: |
      from ._compat import PY2 as _PY2
      if not _PY2:
          def load(path): ...
      else:
          def load(file): ...
  new:
    pkg/__init__.py: |
      from ._compat import PY2 as _PY2
      if not _PY2:
          def load(path, mode): ...
      else:
          def load(name): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: only the Windows branch changes
  old:
    pkg/__init__.py: |
      import os
      if os.name != "nt":
          def lock(file): ...
      else:
          def lock(file): ...
  new:
    pkg/__init__.py: |
      import os
      if os.name != "nt":
          def lock(file): ...
      else:
          def lock(handle): ...
  expect: ["parameter-renamed pkg.lock(file) -> handle breaking"]
- name: the Linux branch changes
  old:
    pkg/__init__.py: |
      import sys
      if sys.platform.startswith("linux"):
          def lock(file): ...
      else:
          def lock(file): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.platform.startswith("linux"):
          def lock(file, wait): ...
      else:
          def lock(file): ...
  expect: [parameter-added pkg.lock(wait) breaking]
- name: platform system picks the branch
  old:
    pkg/__init__.py: |
      import platform
      if platform.system() == "Darwin":
          def lock(file): ...
      else:
          def lock(file): ...
  new:
    pkg/__init__.py: |
      import platform
      if platform.system() == "Darwin":
          def lock(handle): ...
      else:
          def lock(file): ...
      if platform.system() in ("Windows", "Java"):
          def registry(): ...
  expect: [added pkg.registry, "parameter-renamed pkg.lock(file) -> handle breaking"]
- name: a function becomes Windows only
  old:
    pkg/__init__.py: |
      def lock(file): ...
  new:
    pkg/__init__.py: |
      from sys import platform
      if platform == "win32":
          def lock(file): ...
  expect: [removed pkg.lock breaking]
- name: a compound condition picks the branch
  old:
    pkg/__init__.py: |
      import sys
      if sys.platform != "win32" and sys.version_info >= (3, 6):
          def lock(file): ...
      else:
          def lock(file): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.platform != "win32" and sys.version_info >= (3, 6):
          def lock(file): ...
      else:
          def lock(handle): ...
  expect: ["parameter-renamed pkg.lock(file) -> handle breaking"]
- name: a method for old Pythons is dropped
  old:
    pkg/__init__.py: |
      import sys
      class Reader:
          def read(self): ...
          if sys.version_info < (3,):
              def next(self): ...
  new:
    pkg/__init__.py: |
      import sys
      class Reader:
          def read(self): ...
  expect: []
- name: code under if False changes
  old:
    pkg/__init__.py: |
      if False:
          def load(path): ...
  new:
    pkg/__init__.py: |
      if False:
          def read(path): ...
  expect: []
- name: branches on the environment are swapped
  old:
    pkg/__init__.py: |
      import os
      if os.environ.get("DEBUG"):
          LEVEL = 10
      else:
          LEVEL = 20
  new:
    pkg/__init__.py: |
      import os
      if not os.environ.get("DEBUG"):
          LEVEL = 20
      else:
          LEVEL = 10
  expect: []
- name: a function under an unknown condition is removed
  old:
    pkg/__init__.py: |
      import os
      if hasattr(os, "fork"):
          def spawn(): ...
          def daemonize(): ...
  new:
    pkg/__init__.py: |
      import os
      if hasattr(os, "fork"):
          def spawn(): ...
  expect: [removed pkg.daemonize breaking]
- name: a Windows name is removed
  old:
    pkg/__init__.py: |
      import sys
      if sys.platform == "win32":
          def registry(): ...
          def console(): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.platform == "win32":
          def console(): ...
  expect: [removed pkg.registry breaking]
- name: a sliced version is compared
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info[:2] >= (3, 7):
          def load(path): ...
      else:
          def load(file): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.version_info[:2] >= (3, 7):
          def load(path): ...
      else:
          def load(name): ...
  expect: []
- name: hexversion picks the branch
  old:
    pkg/__init__.py: |
      import sys
      if sys.hexversion >= 0x030700F0:
          def load(path): ...
      else:
          def load(file): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.hexversion >= 0x030700F0:
          def load(path): ...
      else:
          def load(name): ...
  expect: []
- name: only the PyPy branch changes
  old:
    pkg/__init__.py: |
      import platform
      if platform.python_implementation() != "PyPy":
          def load(path): ...
      else:
          def load(file): ...
  new:
    pkg/__init__.py: |
      import platform
      if platform.python_implementation() != "PyPy":
          def load(path): ...
      else:
          def load(name): ...
  expect: []
- name: the implementation name picks the branch
  old:
    pkg/__init__.py: |
      import sys
      def load(path): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.implementation.name == "pypy":
          def collect(): ...
      def load(path): ...
  expect: []
- name: six picks the branch
  old:
    pkg/__init__.py: |
      import six
      if six.PY2:
          def to_native(text): ...
      def load(path): ...
  new:
    pkg/__init__.py: |
      import six
      def load(path): ...
  expect: []
- name: of two branches that source cannot decide, the stand-in is not the definition
  old:
    pkg/__init__.py: |
      try:
          import zlib as _zlib
      except ImportError:
          _zlib = None
      if _zlib is None:
          def squeeze(*args, **kwargs):
              raise RuntimeError("zlib is missing")
      else:
          def squeeze(data, level=6):
              return len(data)
  new:
    pkg/__init__.py: |
      try:
          import zlib as _zlib
      except ImportError:
          _zlib = None
      if _zlib is None:
          def squeeze(*args, **kwargs):
              raise RuntimeError("zlib is missing")
      else:
          def squeeze(data):
              return len(data)
  expect: [parameter-removed pkg.squeeze(level) breaking]

- name: a test of the package's own version is not settled, since a release changes only that
  old:
    pkg/__init__.py: |
      __version__ = "1.0.dev0"
      if "dev" in __version__:
          def commit(): ...
  new:
    pkg/__init__.py: |
      __version__ = "1.0"
      if "dev" in __version__:
          def commit(): ...
  expect: []
- name: a constructor is declared for type checkers, and the inherited one still runs
  both:
    pkg/_base.py: |
      class Trait:
          def __init__(self, default=None, allow_none=False): ...
  old:
    pkg/__init__.py: |
      from . import _base
      class Anything(_base.Trait): ...
  new:
    pkg/__init__.py: |
      import typing as _typing
      from . import _base
      class Anything(_base.Trait):
          if _typing.TYPE_CHECKING:
              def __init__(self, default=..., *, allow_none=...): ...
  expect: []
