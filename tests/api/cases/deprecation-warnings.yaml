- name: a warning becomes the decorator
  old:
    pkg/__init__.py: |
      import warnings
      from typing_extensions import deprecated
      def load(path):
          warnings.warn("Use read.", DeprecationWarning)
          return path
  new:
    pkg/__init__.py: |
      import warnings
      from typing_extensions import deprecated
      @deprecated("Use read.")
      def load(path):
          return path
  expect: []
- name: a constructor warns
  old:
    pkg/__init__.py: |
      import warnings
      class File:
          def __init__(self):
              """Open it."""
  new:
    pkg/__init__.py: |
      import warnings
      class File:
          def __init__(self):
              """Open it."""
              warnings.warn("Use Reader.", category=DeprecationWarning)
  expect: [deprecated pkg.File]
- name: a pending deprecation is warned with an imported warn
  old:
    pkg/__init__.py: |
      from warnings import warn
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      from warnings import warn
      def load(path):
          warn("load is deprecated", PendingDeprecationWarning)
          return path
  expect: [deprecated pkg.load]
- name: the warning is a subclass from the package
  both:
    pkg/_errors.py: |
      class RemovedInTwo(DeprecationWarning): ...
  old:
    pkg/__init__.py: |
      import warnings
      from ._errors import RemovedInTwo as _RemovedInTwo
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      import warnings
      from ._errors import RemovedInTwo as _RemovedInTwo
      def load(path):
          warnings.warn("Use read.", _RemovedInTwo)
          return path
  expect: [deprecated pkg.load]
- name: the warning is an instance
  old:
    pkg/__init__.py: |
      import warnings
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      import warnings
      def load(path):
          warnings.warn(DeprecationWarning("Use read."))
          return path
  expect: [deprecated pkg.load]
- name: the warning comes from a private function
  old:
    pkg/__init__.py: |
      import warnings
      def _deprecate(message):
          warnings.warn(message, DeprecationWarning, stacklevel=3)
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      import warnings
      def _deprecate(message):
          warnings.warn(message, DeprecationWarning, stacklevel=3)
      def load(path):
          _deprecate("Use read.")
          return path
  expect: [deprecated pkg.load]
- name: the warning comes from a decorator of the package
  old:
    pkg/__init__.py: |
      import functools, warnings
      def _legacy(function):
          @functools.wraps(function)
          def wrapper(*args, **kwargs):
              warnings.warn("Going away.", DeprecationWarning)
              return function(*args, **kwargs)
          return wrapper
      def load(path): ...
  new:
    pkg/__init__.py: |
      import functools, warnings
      def _legacy(function):
          @functools.wraps(function)
          def wrapper(*args, **kwargs):
              warnings.warn("Going away.", DeprecationWarning)
              return function(*args, **kwargs)
          return wrapper
      @_legacy
      def load(path): ...
  expect: [deprecated pkg.load]
- name: another kind of warning is no deprecation
  old:
    pkg/__init__.py: |
      import warnings
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      import warnings
      def load(path):
          warnings.warn("This is slow.", RuntimeWarning)
          return path
  expect: []
- name: a warning on an unrelated condition is no deprecation
  old:
    pkg/__init__.py: |
      import os, warnings
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      import os, warnings
      def load(path):
          if os.environ.get("OLD_HOME"):
              warnings.warn("OLD_HOME is deprecated", DeprecationWarning)
          return path
  expect: []
- name: a warning after an early return is no deprecation
  old:
    pkg/__init__.py: |
      import os, warnings
      def load():
          if not os.environ.get("OLD_HOME"):
              return None
  new:
    pkg/__init__.py: |
      import os, warnings
      def load():
          if not os.environ.get("OLD_HOME"):
              return None
          warnings.warn("OLD_HOME is deprecated", DeprecationWarning)
  expect: []
- name: a module warns on import
  both:
    pkg/__init__.py: ''
  old:
    pkg/legacy.py: |
      def load(path): ...
  new:
    pkg/legacy.py: |
      import warnings
      warnings.warn("pkg.legacy is deprecated", DeprecationWarning)
      def load(path): ...
  expect: [deprecated pkg.legacy]
- name: a function only silences deprecation warnings
  old:
    pkg/__init__.py: |
      import warnings
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      import warnings
      def load(path):
          warnings.simplefilter("ignore", DeprecationWarning)
          return path
  expect: []
- name: a property's getter warns
  old:
    pkg/__init__.py: |
      import warnings
      class File:
          @property
          def name(self):
              return ""
  new:
    pkg/__init__.py: |
      import warnings
      class File:
          @property
          def name(self):
              warnings.warn("Use path.", DeprecationWarning)
              return ""
  expect: [deprecated pkg.File.name]
- name: a warning follows a check that raises
  old:
    pkg/__init__.py: |
      import warnings
      def load(path):
          if not path:
              raise ValueError(path)
  new:
    pkg/__init__.py: |
      import warnings
      def load(path):
          if not path:
              raise ValueError(path)
          message = "load is deprecated"
          warnings.warn(message, DeprecationWarning)
  expect: [deprecated pkg.load]
- name: warn is imported under another name
  old:
    pkg/__init__.py: |
      from warnings import warn as _warn
      def load(path):
          return path
  new:
    pkg/__init__.py: |
      from warnings import warn as _warn
      def load(path):
          _warn("Use read.", DeprecationWarning)
          return path
  expect: [deprecated pkg.load]
- name: a function now warns whenever one parameter is given
  old:
    pkg/__init__.py: |
      def resize(image, size, smooth=None):
          return image
  new:
    pkg/__init__.py: |
      import warnings
      def resize(image, size, smooth=None):
          if smooth is not None:
              warnings.warn("`smooth` is deprecated", DeprecationWarning)
          return image
  expect: [deprecated pkg.resize(smooth)]
