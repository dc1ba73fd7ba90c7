- name: defaults are spelled differently but have the same values
  old:
    pkg/__init__.py: |
      def pack(size=4096, mask=255, mode='w', shape=(1, 2)):
          pass
  new:
    pkg/__init__.py: |
      def pack(
          size=4_096,
          mask=0xFF,
          mode="w",
          shape=(1, 2,),
      ):
          pass
  expect: []
- name: a literal default is given a private name and keeps its value
  old:
    pkg/__init__.py: |
      def wait(timeout=30):
          pass
  new:
    pkg/__init__.py: |
      _TIMEOUT = 30
      def wait(timeout=_TIMEOUT):
          pass
  expect: []
- name: a default changes from a named constant to None
  old:
    pkg/__init__.py: |
      _LIMIT = 10
      def head(rows, limit=_LIMIT):
          pass
  new:
    pkg/__init__.py: |
      _LIMIT = 10
      def head(rows, limit=None):
          pass
  expect: [default-changed pkg.head(limit)]
- name: the signature text is the same but the private constant used as a default has a new value
  old:
    pkg/__init__.py: |
      _LIMIT = 10
      def head(rows, limit=_LIMIT):
          pass
  new:
    pkg/__init__.py: |
      _LIMIT = 25
      def head(rows, limit=_LIMIT):
          pass
  expect: [default-changed pkg.head(limit)]
- name: a default is written as arithmetic
  old:
    pkg/__init__.py: |
      def read(size=1000, limit=1048576, wait=3600): ...
  new:
    pkg/__init__.py: |
      def read(size=10**3, limit=1 << 20, wait=60 * 60): ...
  expect: []
- name: a float is respelled
  old:
    pkg/__init__.py: |
      def fit(rate=0.001, decay=.5): ...
  new:
    pkg/__init__.py: |
      def fit(rate=1e-3, decay=0.50): ...
  expect: []
- name: zero becomes False
  old:
    pkg/__init__.py: |
      def fit(verbose=0): ...
  new:
    pkg/__init__.py: |
      def fit(verbose=False): ...
  expect: [default-changed pkg.fit(verbose)]
- name: a string becomes bytes
  old:
    pkg/__init__.py: |
      def join(separator=""): ...
  new:
    pkg/__init__.py: |
      def join(separator=b""): ...
  expect: [default-changed pkg.join(separator)]
- name: a list becomes a tuple
  old:
    pkg/__init__.py: |
      def join(parts=[]): ...
  new:
    pkg/__init__.py: |
      def join(parts=()): ...
  expect: [default-changed pkg.join(parts)]
- name: a sign flips
  old:
    pkg/__init__.py: |
      def sort(axis=-1): ...
  new:
    pkg/__init__.py: |
      def sort(axis=1): ...
  expect: [default-changed pkg.sort(axis)]
- name: a constant in another module changes a default
  both:
    pkg/__init__.py: |
      from ._limits import TIMEOUT as _TIMEOUT
      def wait(timeout=_TIMEOUT): ...
  old:
    pkg/_limits.py: TIMEOUT = 30
  new:
    pkg/_limits.py: TIMEOUT = 60
  expect: [default-changed pkg.wait(timeout)]
- name: a default moves to an attribute of a private module
  both:
    pkg/_limits.py: TIMEOUT = 30
  old:
    pkg/__init__.py: |
      def wait(timeout=30): ...
  new:
    pkg/__init__.py: |
      from . import _limits
      def wait(timeout=_limits.TIMEOUT): ...
  expect: []
- name: a default moves to a class constant
  old:
    pkg/__init__.py: |
      class Client:
          def wait(self, timeout=30): ...
  new:
    pkg/__init__.py: |
      class Client:
          _TIMEOUT = 30
          def wait(self, timeout=_TIMEOUT): ...
  expect: []
- name: a default keeps the value that its constant had then
  old:
    pkg/__init__.py: |
      _TIMEOUT = 30
      def wait(timeout=_TIMEOUT): ...
  new:
    pkg/__init__.py: |
      _TIMEOUT = 30
      def wait(timeout=_TIMEOUT): ...
      _TIMEOUT = 60
  expect: []
- name: a public constant and the default that uses it change
  old:
    pkg/__init__.py: |
      TIMEOUT = 30
      def wait(timeout=TIMEOUT): ...
  new:
    pkg/__init__.py: |
      TIMEOUT = 60
      def wait(timeout=TIMEOUT): ...
  expect: [value-changed pkg.TIMEOUT, default-changed pkg.wait(timeout)]
- name: a sentinel is renamed
  old:
    pkg/__init__.py: |
      _MISSING = object()
      def get(key, default=_MISSING): ...
  new:
    pkg/__init__.py: |
      _UNSET = object()
      def get(key, default=_UNSET): ...
  expect: []
- name: None becomes a sentinel
  old:
    pkg/__init__.py: |
      _MISSING = object()
      def get(key, default=None): ...
  new:
    pkg/__init__.py: |
      _MISSING = object()
      def get(key, default=_MISSING): ...
  expect: [default-changed pkg.get(default)]
- name: a default is imported another way
  old:
    pkg/__init__.py: |
      import os.path
      def build(combine=os.path.join): ...
  new:
    pkg/__init__.py: |
      from os.path import join as _join
      def build(combine=_join): ...
  expect: []
- name: a default becomes another builtin
  old:
    pkg/__init__.py: |
      def parse(convert=int): ...
  new:
    pkg/__init__.py: |
      def parse(convert=float): ...
  expect: [default-changed pkg.parse(convert)]
- name: a default becomes another enum member
  old:
    pkg/__init__.py: |
      import enum
      class Mode(enum.Enum):
          FAST = 1
          SAFE = 2
      def run(mode=Mode.FAST): ...
  new:
    pkg/__init__.py: |
      import enum
      class Mode(enum.Enum):
          FAST = 1
          SAFE = 2
      def run(mode=Mode.SAFE): ...
  expect: [default-changed pkg.run(mode)]
- name: infinity is respelled
  old:
    pkg/__init__.py: |
      def clip(high=float("inf")): ...
  new:
    pkg/__init__.py: |
      import math
      def clip(high=math.inf): ...
  expect: []
- name: a number becomes a standard-library constant
  old:
    pkg/__init__.py: |
      def log(level=20): ...
  new:
    pkg/__init__.py: |
      import logging
      def log(level=logging.INFO): ...
  expect: []
- name: the parameter of a lambda default is renamed
  old:
    pkg/__init__.py: |
      def sort(key=lambda x: x): ...
  new:
    pkg/__init__.py: |
      def sort(key=lambda item: item): ...
  expect: []
- name: a private function used as a default is renamed
  old:
    pkg/__init__.py: |
      def _same(value): return value
      def sort(key=_same): ...
  new:
    pkg/__init__.py: |
      def _identity(value): return value
      def sort(key=_identity): ...
  expect: []
- name: an integer default becomes a float of the same value
  old:
    pkg/__init__.py: |
      def wait(timeout=1): ...
  new:
    pkg/__init__.py: |
      def wait(timeout=1.0): ...
  expect: []
- name: a duration is respelled
  old:
    pkg/__init__.py: |
      from datetime import timedelta
      def wait(timeout=timedelta(seconds=60)): ...
  new:
    pkg/__init__.py: |
      from datetime import timedelta
      def wait(timeout=timedelta(minutes=1)): ...
  expect: []
- name: a decimal is respelled
  old:
    pkg/__init__.py: |
      from decimal import Decimal
      RATE = Decimal("1")
  new:
    pkg/__init__.py: |
      from decimal import Decimal
      RATE = Decimal(1)
  expect: []
- name: a path is respelled
  old:
    pkg/__init__.py: |
      from pathlib import Path
      ROOT = Path("a/b")
  new:
    pkg/__init__.py: |
      from pathlib import Path
      ROOT = Path("a", "b")
  expect: []
- name: a flag is spelled by its short name
  old:
    pkg/__init__.py: |
      import re
      def find(flags=re.IGNORECASE): ...
  new:
    pkg/__init__.py: |
      import re
      def find(flags=re.I): ...
  expect: []
- name: a logging level is spelled by its other name
  old:
    pkg/__init__.py: |
      import logging
      def log(level=logging.WARN): ...
  new:
    pkg/__init__.py: |
      import logging
      def log(level=logging.WARNING): ...
  expect: []
- name: None becomes a call
  old:
    pkg/__init__.py: |
      import datetime
      def since(start=None): ...
  new:
    pkg/__init__.py: |
      import datetime
      def since(start=datetime.timedelta(0)): ...
  expect: [default-changed pkg.since(start)]
- name: a default names a renamed public function
  old:
    pkg/__init__.py: |
      def same(value): return value
      def sort(key=same): ...
  new:
    pkg/__init__.py: |
      def identity(value): return value
      same = identity
      def sort(key=identity): ...
  expect: [added pkg.identity]
- name: a `cast` around a default is no other default
  old:
    pkg/__init__.py: |
      from typing import cast
      def load(mode=None): ...
  new:
    pkg/__init__.py: |
      from typing import cast
      def load(mode=cast(str, None)): ...
  expect: []

- name: a range is not the list of its numbers
  old:
    pkg/__init__.py: |
      def blur(sizes=range(1, 4)): ...
  new:
    pkg/__init__.py: |
      _SIZES = range(1, 4)
      def blur(sizes=_SIZES): ...
  expect: []
