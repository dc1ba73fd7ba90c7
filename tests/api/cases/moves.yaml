- name: a function moves to another public module and the old path is gone
  both:
    pkg/__init__.py: ''
  old:
    pkg/ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
    pkg/offsets.py: ZERO = 0
  new:
    pkg/ops.py: |
      def scale(value, factor=2):
          return value * factor
    pkg/offsets.py: |
      ZERO = 0
      def shift(value, by=1):
          return value + by
  expect: [moved pkg.ops.shift -> pkg.offsets.shift breaking]
- name: a subpackage is removed as one change
  both:
    pkg/__init__.py: ''
  old:
    pkg/formats/__init__.py: |
      def guess(path): ...
    pkg/formats/csv.py: |
      def load(path): ...
  expect: [removed pkg.formats breaking]
- name: a class moves between public modules
  both:
    pkg/__init__.py: ''
  old:
    pkg/a.py: |
      ONE = 1
      class Reader:
          def read(self): ...
    pkg/b.py: TWO = 2
  new:
    pkg/a.py: ONE = 1
    pkg/b.py: |
      TWO = 2
      class Reader:
          def read(self): ...
  expect: [moved pkg.a.Reader -> pkg.b.Reader breaking]
- name: a function moves and leaves an export behind
  both:
    pkg/__init__.py: ''
  old:
    pkg/a.py: |
      __all__ = ["load"]
      def load(path): ...
    pkg/b.py: TWO = 2
  new:
    pkg/a.py: |
      __all__ = ["load"]
      from .b import load
    pkg/b.py: |
      TWO = 2
      def load(path): ...
  expect: [added pkg.b.load]
- name: unrelated things of one name are not a move
  both:
    pkg/__init__.py: ''
  old:
    pkg/a.py: |
      ONE = 1
      def parse(text): ...
    pkg/b.py: TWO = 2
  new:
    pkg/a.py: ONE = 1
    pkg/b.py: |
      TWO = 2
      parse = True
  expect: [removed pkg.a.parse breaking, added pkg.b.parse]
- name: a renamed function is removed and added
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      def save(data, target): ...
  expect: [removed pkg.load breaking, added pkg.save]
- name: the version moves to a generated file that is missing
  old:
    pkg/__init__.py: |
      __version__ = "1.0"
      def load(path): ...
  new:
    pkg/__init__.py: |
      try:
          from ._version import __version__
      except ImportError:
          __version__ = "0"
      def load(path): ...
  expect: []
- name: a module is renamed
  both:
    pkg/__init__.py: ''
  old:
    pkg/io.py: |
      def load(path): ...
  new:
    pkg/files.py: |
      def load(path): ...
  expect: [removed pkg.io breaking, added pkg.files]
- name: a module moves into a subpackage
  both:
    pkg/__init__.py: ''
    pkg/formats/__init__.py: ''
  old:
    pkg/csv.py: |
      def load(path): ...
  new:
    pkg/formats/csv.py: |
      def load(path): ...
  expect: [moved pkg.csv -> pkg.formats.csv breaking]
- name: a function moves to a new module
  both:
    pkg/__init__.py: ''
  old:
    pkg/io.py: |
      def load(path): ...
      def dump(path): ...
  new:
    pkg/io.py: |
      def load(path): ...
    pkg/out.py: |
      def dump(path): ...
  expect: [moved pkg.io.dump -> pkg.out.dump breaking, added pkg.out]
- name: a function is removed from a module that reads its globals
  old:
    pkg/__init__.py: |
      def load(name):
          return globals()[name]
      def dump(path): ...
  new:
    pkg/__init__.py: |
      def load(name):
          return globals()[name]
  expect: [removed pkg.dump breaking]
- name: an empty module is deleted, and an unrelated module of the same name appears elsewhere
  both:
    pkg/__init__.py: ""
    pkg/next/__init__.py: ""
    pkg/testing/__init__.py: ""
  old:
    pkg/next/db.py: |
      """Reserved."""
  new:
    pkg/testing/db.py: |
      def fake_rows(count):
          return [0] * count
  expect:
    - removed pkg.next.db breaking
    - added pkg.testing.db
- name: a function moves to a public module, is starred back, and its parameters swap
  both:
    pkg/__init__.py: |
      from . import audio
  old:
    pkg/audio.py: |
      def mix(voice, music):
          pass
  new:
    pkg/audio.py: |
      from pkg.audio_impl import *
    pkg/audio_impl.py: |
      def mix(music, voice):
          pass
  expect:
    - parameter-reordered pkg.audio.mix breaking
    - added pkg.audio_impl
