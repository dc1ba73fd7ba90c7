- name: a star import is replaced by absolute imports of the same names
  both:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  old:
    pkg/__init__.py: from ._ops import *
  new:
    pkg/__init__.py: |
      from pkg._ops import scale
      from pkg._ops import shift
  expect: []
- name: a function that reached the top level through a star import is deleted
  both:
    pkg/__init__.py: from ._ops import *
  old:
    pkg/_ops.py: |
      __all__ = ["scale", "shift"]
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/_ops.py: |
      __all__ = ["scale"]
      def scale(value, factor=2):
          return value * factor
  expect: [removed pkg.shift breaking]
- name: a star import does not export the standard library
  both:
    pkg/__init__.py: from ._io import *
  old:
    pkg/_io.py: |
      import os
      from pathlib import Path
      def load(path): ...
  new:
    pkg/_io.py: |
      def load(path): ...
  expect: []
- name: a chain of star imports
  both:
    pkg/__init__.py: from ._a import *
    pkg/_a.py: from ._b import *
  old:
    pkg/_b.py: |
      def load(path): ...
  new:
    pkg/_b.py: |
      def load(path, mode): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: a cycle of star imports
  both:
    pkg/__init__.py: from ._a import *
    pkg/_a.py: |
      def load(path): ...
      from ._b import *
  old:
    pkg/_b.py: |
      from ._a import *
      def dump(path): ...
  new:
    pkg/_b.py: from ._a import *
  expect: [removed pkg.dump breaking]
- name: the later star import wins
  both:
    pkg/__init__.py: |
      from ._a import *
      from ._b import *
    pkg/_b.py: |
      def load(path, mode): ...
  old:
    pkg/_a.py: |
      def load(path): ...
  new:
    pkg/_a.py: |
      def load(file): ...
  expect: []
- name: a star import overrides a definition
  both:
    pkg/_b.py: |
      def load(path, mode): ...
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
      from ._b import *
  expect: [parameter-added pkg.load(mode) breaking]
- name: a private sibling package holds the code
  both:
    pkg/__init__.py: |
      from _pkg.io import load
      __all__ = ["load"]
    _pkg/__init__.py: ''
  old:
    _pkg/io.py: |
      def load(path, mode="r"): ...
  new:
    _pkg/io.py: |
      def load(path): ...
  expect: [parameter-removed pkg.load(mode) breaking]
- name: code moves to a private sibling package
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: from _pkg import load
    _pkg/__init__.py: |
      def load(path): ...
  expect: []
- name: a public sibling package holds the code
  both:
    pkg/__init__.py: |
      from core import Reader
      __all__ = ["Reader"]
  old:
    core/__init__.py: |
      class Reader:
          def close(self): ...
          def read(self): ...
  new:
    core/__init__.py: |
      class Reader:
          def read(self): ...
  expect: [removed pkg.Reader.close breaking]
- name: a star import of an ordinary module is its export
  both:
    pkg/__init__.py: ''
  old:
    pkg/io.py: |
      def load(path): ...
  new:
    pkg/io.py: from ._io import *
    pkg/_io.py: |
      def load(path): ...
  expect: []
- name: a function behind a star import of an ordinary module changes
  both:
    pkg/__init__.py: ''
    pkg/io.py: from ._io import *
  old:
    pkg/_io.py: |
      def load(path): ...
  new:
    pkg/_io.py: |
      def load(path, mode): ...
  expect: [parameter-added pkg.io.load(mode) breaking]
- name: a star import of another distribution may hold the name
  old:
    pkg/__init__.py: |
      def safe_load(stream): ...
  new:
    pkg/__init__.py: from yaml import *
  expect: [hidden pkg.safe_load]
