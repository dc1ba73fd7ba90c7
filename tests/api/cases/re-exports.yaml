- name: a function moves to a private module and is re-exported under the same path
  old:
    pkg/__init__.py: |
      __all__ = ["scale"]
      def scale(value, factor=2):
          return value * factor
  new:
    pkg/__init__.py: |
      from ._ops import scale
      __all__ = ["scale"]
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
  expect: []
- name: unused standard-library imports are deleted
  old:
    pkg/__init__.py: |
      import os
      from collections import OrderedDict
      def scale(value, factor=2):
          return value * factor
  new:
    pkg/__init__.py: |
      def scale(value, factor=2):
          return value * factor
  expect: []
- name: a private module exported with 'import a.b.c as d' loses a function
  both:
    pkg/__init__.py: |
      import pkg._deep.ops as ops
      __all__ = ["ops"]
    pkg/_deep/__init__.py: ''
  old:
    pkg/_deep/ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/_deep/ops.py: |
      def scale(value, factor=2):
          return value * factor
  expect: [removed pkg.ops.shift breaking]
- name: an import in an ordinary module is not an export
  both:
    pkg/__init__.py: ''
    pkg/_text.py: |
      def clean(text): ...
  old:
    pkg/io.py: |
      from ._text import clean
      def load(path): ...
  new:
    pkg/io.py: |
      def load(path): ...
  expect: []
- name: a function leaves an ordinary module and is imported back as itself
  both:
    pkg/__init__.py: ''
  old:
    pkg/io.py: |
      def load(path): ...
  new:
    pkg/io.py: from ._io import load as load
    pkg/_io.py: |
      def load(path): ...
  expect: []
- name: a new path to an old function is added
  both:
    pkg/io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: ''
  new:
    pkg/__init__.py: from .io import load
  expect: [added pkg.load]
- name: a shortcut is removed while the long path stays
  both:
    pkg/io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from .io import load
  new:
    pkg/__init__.py: ''
  expect: [kind-changed pkg.io breaking, removed pkg.load breaking]
- name: a function with two paths is removed once
  old:
    pkg/__init__.py: from .io import load
    pkg/io.py: |
      def load(path): ...
      def dump(path): ...
  new:
    pkg/__init__.py: ''
    pkg/io.py: |
      def dump(path): ...
  expect: [kind-changed pkg.io breaking, removed pkg.load breaking]
- name: a function with two paths is added once
  old:
    pkg/__init__.py: ''
    pkg/io.py: |
      def dump(path): ...
  new:
    pkg/__init__.py: from .io import load
    pkg/io.py: |
      def load(path): ...
      def dump(path): ...
  expect: [added pkg.load]
- name: a change is reported at the shortest path
  both:
    pkg/__init__.py: from .formats.io import Reader
    pkg/formats/__init__.py: from .io import Reader
  old:
    pkg/formats/io.py: |
      class Reader:
          def read(self, size=-1): ...
  new:
    pkg/formats/io.py: |
      class Reader:
          def read(self): ...
  expect: [parameter-removed pkg.Reader.read(size) breaking]
- name: the long path goes while the shortcut stays
  old:
    pkg/__init__.py: from .io import load
    pkg/io.py: |
      def load(path): ...
  new:
    pkg/__init__.py: from ._io import load
    pkg/_io.py: |
      def load(path): ...
  expect: [removed pkg.io breaking]
- name: the private name behind a renaming import changes
  old:
    pkg/__init__.py: from ._io import read as load
    pkg/_io.py: |
      def read(path): ...
  new:
    pkg/__init__.py: from ._io import read_file as load
    pkg/_io.py: |
      def read_file(path): ...
  expect: []
- name: a relative import from two levels up
  both:
    pkg/__init__.py: ''
    pkg/a/b/__init__.py: from ..._io import load
    pkg/a/__init__.py: ''
  old:
    pkg/_io.py: |
      def load(path): ...
  new:
    pkg/_io.py: |
      def load(path, *, mode="r"): ...
  expect: [parameter-added pkg.a.b.load(mode)]
- name: an import of the package itself is not a new name
  both:
    pkg/io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: ''
  new:
    pkg/__init__.py: import pkg.io
  expect: []
- name: future and typing imports are not exports
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      from __future__ import annotations
      from typing import TYPE_CHECKING, Any
      def load(path): ...
  expect: []
- name: a third-party import in init is not an export
  old:
    pkg/__init__.py: |
      from yaml import safe_load
      def load(path): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: []
- name: a re-export that init also uses is removed
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: |
      from ._io import load
      _DEFAULT = load
  new:
    pkg/__init__.py: ''
  expect: [removed pkg.load breaking]
- name: an import is made private with an underscore
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from ._io import load
  new:
    pkg/__init__.py: from ._io import load as _load
  expect: [removed pkg.load breaking]
- name: an import of a submodule is dropped from init
  both:
    pkg/io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from . import io
  new:
    pkg/__init__.py: ''
  expect: [kind-changed pkg.io breaking]
- name: a private module is exported under a public name
  both:
    pkg/__init__.py: from . import _io as io
  old:
    pkg/_io.py: |
      def load(path): ...
  new:
    pkg/_io.py: |
      def load(path, mode): ...
  expect: [parameter-added pkg.io.load(mode) breaking]
- name: a constant is re-exported from a private module
  old:
    pkg/__init__.py: LIMIT = 8
  new:
    pkg/__init__.py: from ._limits import LIMIT
    pkg/_limits.py: LIMIT = 8
  expect: []
- name: a re-exported constant changes once
  both:
    pkg/__init__.py: from .limits import LIMIT
  old:
    pkg/limits.py: LIMIT = 8
  new:
    pkg/limits.py: LIMIT = 9
  expect: [value-changed pkg.LIMIT]
- name: a function changes as it moves and is imported back
  both:
    pkg/__init__.py: ''
  old:
    pkg/io.py: |
      def load(path): ...
  new:
    pkg/io.py: from ._io import load
    pkg/_io.py: |
      def load(path, mode): ...
  expect: [parameter-added pkg.io.load(mode) breaking]
- name: a public module does nothing but import from its private twin. It drops a name
  both:
    pkg/__init__.py: ""
    pkg/_windows.py: |
      def slide(items, width):
          return items
      def tumble(items, width):
          return items
  old:
    pkg/windows.py: |
      from ._windows import slide, tumble
  new:
    pkg/windows.py: |
      from ._windows import slide
  expect: [removed pkg.windows.tumble breaking]
- name: a computed `__all__` does not make helpers public
  both:
    pkg/__init__.py: |
      from ._shapes import *
  old:
    pkg/_shapes.py: |
      __all__ = ["area"]
      def area(shape):
          return 0
      class _Shape:
          pass
      circle = _Shape()
      __all__ += [name for name, value in list(globals().items()) if isinstance(value, _Shape)]
  new:
    pkg/_shapes.py: |
      __all__ = ["area"]
      def area(shape):
          return 0
      def helper():
          pass
      class _Shape:
          pass
      circle = _Shape()
      __all__ += [name for name, value in list(globals().items()) if isinstance(value, _Shape)]
  expect: []
- name: a module passes on a function from a private module and names it in a comment. The function loses a parameter
  both:
    pkg/__init__.py: ""
    pkg/text.py: |
      # wrap now lives in _layout.
      from ._layout import wrap
      def title(line):
          return line
  old:
    pkg/_layout.py: |
      def wrap(line, width=70, indent=0):
          return line
  new:
    pkg/_layout.py: |
      def wrap(line, width=70):
          return line
  expect: [parameter-removed pkg.text.wrap(indent) breaking]
- name: a module that only imports from a sibling package loses a function
  both:
    pkg/__init__.py: ""
    pkg/checks.py: |
      from engine.checks import *
    engine/__init__.py: ""
  old:
    engine/checks.py: |
      __all__ = ["even", "odd"]
      def even(number):
          pass
      def odd(number):
          pass
  new:
    engine/checks.py: |
      __all__ = ["even"]
      def even(number):
          pass
  expect: [removed pkg.checks.odd breaking]
- name: a subpackage swaps a private helper that only its own code uses
  both:
    pkg/__init__.py: ""
  old:
    pkg/jobs/__init__.py: |
      from pkg.jobs._stats import Tally
      class Runner:
          def run(self):
              return Tally()
    pkg/jobs/_stats.py: |
      class Tally:
          pass
  new:
    pkg/jobs/__init__.py: |
      from pkg.jobs._stats import make_tally
      class Runner:
          def run(self):
              return make_tally()
    pkg/jobs/_stats.py: |
      class Tally:
          pass
      def make_tally():
          return Tally()
  expect: []
- name: a private variable does not stop a module from offering its imports
  both:
    pkg/__init__.py: ""
    pkg/core.py: |
      def dump(): ...
      def load(): ...
  old:
    pkg/io.py: |
      from pkg.core import dump, load
      _limit = 1
  new:
    pkg/io.py: |
      from pkg.core import load
      _limit = 1
  expect: [removed pkg.io.dump breaking]
