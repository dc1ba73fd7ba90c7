- name: the definition used on Python 3 loses a default while the dead fallback is untouched
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info >= (3,):
          def text(data, codec='utf-8'):
              return data
      else:
          def text(data, codec='ascii'):
              return data
  new:
    pkg/__init__.py: |
      import sys
      if sys.version_info >= (3,):
          def text(data, codec):
              return data
      else:
          def text(data, codec='ascii'):
              return data
  expect: [parameter-required pkg.text(codec) breaking]
- name: nothing changes in a package whose optional import falls back to the package itself
  both:
    pkg/__init__.py: |
      from ._ops import scale
      from ._compat import shift
      __all__ = ["scale", "shift"]
    pkg/_compat.py: |
      try:
          from ._ops import shift
      except ImportError:
          from pkg import shift
  old:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return factor * value
      def shift(value, by=1):
          return value + by
  expect: []
- name: the fallback of a working import changes
  both:
    pkg/_fast.py: |
      def load(path): ...
  old:
    pkg/__init__.py: |
      try:
          from ._fast import load
      except ImportError:
          def load(path): ...
  new:
    pkg/__init__.py: |
      try:
          from ._fast import load
      except ImportError:
          def load(file): ...
  expect: []
- name: an import becomes optional
  both:
    pkg/_fast.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from ._fast import load
  new:
    pkg/__init__.py: |
      try:
          from ._fast import load
      except ImportError:
          load = None
  expect: []
- name: the fallback of a compiled import changes
  both:
    pkg/__init__.py: |
      try:
          from ._speedups import escape
      except ImportError:
          from ._plain import escape
  old:
    pkg/_plain.py: |
      def escape(text): ...
  new:
    pkg/_plain.py: |
      def escape(text, quote): ...
  expect: [parameter-added pkg.escape(quote) breaking]
- name: an import under suppress changes
  both:
    pkg/__init__.py: |
      import contextlib
      with contextlib.suppress(ImportError):
          from ._fast import load
  old:
    pkg/_fast.py: |
      def load(path): ...
  new:
    pkg/_fast.py: |
      def load(path, mode): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: a feature flag is set the other way round
  old:
    pkg/__init__.py: |
      try:
          import yaml as _yaml
          HAS_YAML = True
      except ImportError:
          HAS_YAML = False
  new:
    pkg/__init__.py: |
      HAS_YAML = False
      try:
          import yaml as _yaml
      except ImportError:
          pass
      else:
          HAS_YAML = True
  expect: []
- name: a Python 2 import falls back to the live definition
  old:
    pkg/__init__.py: |
      try:
          from StringIO import StringIO as Buffer
      except ImportError:
          class Buffer:
              def read(self): ...
      __all__ = ["Buffer"]
  new:
    pkg/__init__.py: |
      try:
          from StringIO import StringIO as Buffer
      except ImportError:
          class Buffer:
              def read(self, size): ...
      __all__ = ["Buffer"]
  expect: [parameter-added pkg.Buffer.read(size) breaking]
- name: a backport of a standard function is dropped
  old:
    pkg/__init__.py: |
      __all__ = ["cache"]
      try:
          from functools import cache
      except ImportError:
          def cache(function): ...
  new:
    pkg/__init__.py: |
      __all__ = ["cache"]
      from functools import cache
  expect: []
- name: the fallback of a missing own module changes
  old:
    pkg/__init__.py: |
      try:
          from ._missing import load
      except ImportError:
          def load(path): ...
  new:
    pkg/__init__.py: |
      try:
          from ._missing import load
      except ImportError:
          def load(path, mode): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: an optional import catches exception groups
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: |
      try:
          from ._io import load
      except ImportError:
          pass
  new:
    pkg/__init__.py: |
      try:
          from ._io import load
      except* ImportError:
          pass
  expect: []
- name: the function that stands in for a missing accelerator is the module's own
  old:
    pkg/__init__.py: |
      try:
          from _speedups import escape
      except ImportError:
          def escape(text, quote=True): ...
  new:
    pkg/__init__.py: |
      try:
          from _speedups import escape
      except ImportError:
          def escape(text): ...
  expect: [parameter-removed pkg.escape(quote) breaking]
- name: a loop takes the first backend that can be imported
  both:
    pkg/_pure.py: "def send(data): ..."
  old:
    pkg/__init__.py: "from ._pure import send"
  new:
    pkg/__init__.py: |
      import importlib
      for _backend in ("._fast", "._pure"):
          try:
              send = importlib.import_module(_backend, __name__).send
              break
          except ImportError:
              continue
  expect: []
