- name: a function is still served by module __getattr__, now with a DeprecationWarning
  old:
    pkg/__init__.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/__init__.py: |
      import warnings
      def scale(value, factor=2):
          return value * factor
      def _shift(value, by=1):
          return value + by
      def __getattr__(name):
          if name == "shift":
              warnings.warn("shift is deprecated", DeprecationWarning, stacklevel=2)
              return _shift
          raise AttributeError(name)
  expect: [deprecated pkg.shift]
- name: a docstring gains the directive
  old:
    pkg/__init__.py: |
      def load(path):
          """Load it.
          """
  new:
    pkg/__init__.py: |
      def load(path):
          """Load it.

          .. deprecated:: 2.0
              Use read.
          """
  expect: [deprecated pkg.load]
- name: prose that mentions deprecation is no marker
  old:
    pkg/__init__.py: |
      def load(path):
          """Load it."""
  new:
    pkg/__init__.py: |
      def load(path):
          """Load it, in place of the deprecated read."""
  expect: []
- name: a renamed class is served by a shim with a table
  old:
    pkg/__init__.py: |
      class Old:
          def read(self): ...
  new:
    pkg/__init__.py: |
      import warnings
      class Reader:
          def read(self): ...
      _RENAMED = {"Old": Reader}
      def __getattr__(name):
          if name in _RENAMED:
              warnings.warn(f"{name} is deprecated", DeprecationWarning)
              return _RENAMED[name]
          raise AttributeError(name)
  expect: [deprecated pkg.Old, added pkg.Reader]
- name: a shim deprecates one alias and not its target
  old:
    pkg/__init__.py: |
      import warnings
      def read(path): ...
      load = read
  new:
    pkg/__init__.py: |
      import warnings
      def read(path): ...
      def __getattr__(name):
          if name != "load":
              raise AttributeError(name)
          warnings.warn("Use read.", DeprecationWarning)
          return read
  expect: [deprecated pkg.load]
- name: a shim serves a constant
  old:
    pkg/__init__.py: |
      import warnings
      LIMIT = 8
  new:
    pkg/__init__.py: |
      import warnings
      def __getattr__(name):
          if name in ("LIMIT",):
              warnings.warn("LIMIT is deprecated", DeprecationWarning)
              return 8
          raise AttributeError(name)
  expect: [deprecated pkg.LIMIT]
- name: a shim is deleted
  old:
    pkg/__init__.py: |
      import warnings
      def read(path): ...
      def __getattr__(name):
          if name == "load":
              warnings.warn("Use read.", DeprecationWarning)
              return read
          raise AttributeError(name)
  new:
    pkg/__init__.py: |
      import warnings
      def read(path): ...
  expect: [removed pkg.load breaking]
- name: a class docstring gains the directive
  old:
    pkg/__init__.py: |
      class File:
          """A file.
          """
  new:
    pkg/__init__.py: |
      class File:
          """A file.

          .. deprecated:: 2.0
          """
  expect: [deprecated pkg.File]
- name: a module docstring gains the directive
  both:
    pkg/__init__.py: ''
  old:
    pkg/legacy.py: |
      """Old things.
      """
      def load(path): ...
  new:
    pkg/legacy.py: |
      """Old things.

      .. deprecated:: 2.0
      """
      def load(path): ...
  expect: [deprecated pkg.legacy]
- name: the directive advises an argument of another function
  old:
    pkg/__init__.py: |
      def load(path):
          """Load it.
          """
  new:
    pkg/__init__.py: |
      def load(path):
          """Load it.

          .. deprecated:: 2.0
              Call read with the raw argument instead.
          """
  expect: [deprecated pkg.load]
- name: the directive names the replacement first
  old:
    pkg/__init__.py: |
      def load(path):
          """Load it.
          """
  new:
    pkg/__init__.py: |
      def load(path):
          """Load it.

          .. deprecated:: 2.0
              :func:`read` does the same.
          """
  expect: [deprecated pkg.load]
- name: a function is renamed behind a deprecated wrapper
  old:
    pkg/__init__.py: |
      import warnings
      def load(path): ...
  new:
    pkg/__init__.py: |
      import warnings
      def read(path): ...
      def load(*args, **kwargs):
          warnings.warn("Use read.", DeprecationWarning)
          return read(*args, **kwargs)
  expect:
    - added pkg.read
    - deprecated pkg.load
- name: a class is renamed behind a deprecated subclass
  old:
    pkg/__init__.py: |
      from typing_extensions import deprecated
      class File:
          def read(self): ...
  new:
    pkg/__init__.py: |
      from typing_extensions import deprecated
      class Reader:
          def read(self): ...
      @deprecated("Use Reader.")
      class File(Reader): ...
  expect: [deprecated pkg.File, added pkg.Reader]
- name: a shim looks the old name up in globals
  old:
    pkg/__init__.py: |
      import warnings
      def load(path): ...
  new:
    pkg/__init__.py: |
      import warnings
      def _deprecated_load(path): ...
      _DEPRECATED = ["load"]
      def __getattr__(name):
          if name in _DEPRECATED:
              warnings.warn(f"{name} is deprecated", DeprecationWarning)
              return globals()[f"_deprecated_{name}"]
          raise AttributeError(name)
  expect: [deprecated pkg.load]
- name: a shim looks the old name up with get
  old:
    pkg/__init__.py: |
      import warnings
      def read(path): ...
      load = read
  new:
    pkg/__init__.py: |
      import warnings
      def read(path): ...
      def __getattr__(name):
          target = {"load": read}.get(name)
          if target is None:
              raise AttributeError(name)
          warnings.warn(f"{name} is deprecated", DeprecationWarning)
          return target
  expect: [deprecated pkg.load]
