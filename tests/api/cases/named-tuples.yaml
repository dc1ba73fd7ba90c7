- name: a NamedTuple field loses its default
  old:
    pkg/__init__.py: |
      from typing import NamedTuple
      class Span(NamedTuple):
          start: int
          length: int = 1
  new:
    pkg/__init__.py: |
      from typing import NamedTuple
      class Span(NamedTuple):
          start: int
          length: int
  expect: [parameter-required pkg.Span(length) breaking]
- name: a NamedTuple call is rewritten in class syntax
  old:
    pkg/__init__.py: |
      from typing import NamedTuple
      Span = NamedTuple("Span", [("start", int), ("length", int)])
  new:
    pkg/__init__.py: |
      from typing import NamedTuple
      class Span(NamedTuple):
          start: int
          length: int
  expect: []
- name: a namedtuple gains a field
  old:
    pkg/__init__.py: |
      from collections import namedtuple
      Point = namedtuple("Point", "x y")
  new:
    pkg/__init__.py: |
      from collections import namedtuple
      Point = namedtuple("Point", "x y z")
  expect: [parameter-added pkg.Point(z) breaking]
- name: namedtuple fields are respelled
  old:
    pkg/__init__.py: |
      import collections
      Point = collections.namedtuple("Point", "x, y")
  new:
    pkg/__init__.py: |
      import collections
      Point = collections.namedtuple("Point", ["x", "y"])
  expect: []
- name: a namedtuple loses its defaults
  old:
    pkg/__init__.py: |
      from collections import namedtuple
      Point = namedtuple("Point", "x y", defaults=[0])
  new:
    pkg/__init__.py: |
      from collections import namedtuple
      Point = namedtuple("Point", "x y")
  expect: [parameter-required pkg.Point(y) breaking]
- name: a namedtuple base becomes a NamedTuple
  old:
    pkg/__init__.py: |
      from collections import namedtuple
      class Point(namedtuple("Point", "x y")):
          def norm(self): ...
  new:
    pkg/__init__.py: |
      from typing import NamedTuple
      class Point(NamedTuple):
          x: int
          y: int
          def norm(self): ...
  expect: []
- name: a NamedTuple becomes a dataclass
  old:
    pkg/__init__.py: |
      from typing import NamedTuple
      class Point(NamedTuple):
          x: int
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(frozen=True)
      class Point:
          x: int
  expect: [base-removed pkg.Point breaking]
- name: a TypedDict call becomes a class
  old:
    pkg/__init__.py: |
      from typing import TypedDict
      Options = TypedDict("Options", {"name": str})
  new:
    pkg/__init__.py: |
      from typing import TypedDict
      class Options(TypedDict):
          name: str
  expect: []
- name: a namedtuple's defaults are set afterwards
  old:
    pkg/__init__.py: |
      from collections import namedtuple
      Point = namedtuple("Point", "x y")
      Point.__new__.__defaults__ = (0,)
  new:
    pkg/__init__.py: |
      from collections import namedtuple
      Point = namedtuple("Point", "x y", defaults=(0,))
  expect: []
- name: a TypedDict gains a required key
  old:
    pkg/__init__.py: |
      from typing import TypedDict
      class Options(TypedDict):
          name: str
  new:
    pkg/__init__.py: |
      from typing import TypedDict
      class Options(TypedDict):
          name: str
          size: int
  expect: [parameter-added pkg.Options(size) breaking]
- name: a TypedDict loses a key
  old:
    pkg/__init__.py: |
      from typing import TypedDict
      class Options(TypedDict, total=False):
          name: str
          size: int
  new:
    pkg/__init__.py: |
      from typing import TypedDict
      class Options(TypedDict, total=False):
          name: str
  expect: [parameter-removed pkg.Options(size) breaking]
- name: a new field with a default breaks unpacking
  old:
    pkg/__init__.py: |
      from typing import NamedTuple
      class Size(NamedTuple):
          width: int
          height: int
  new:
    pkg/__init__.py: |
      from typing import NamedTuple
      class Size(NamedTuple):
          width: int
          height: int
          depth: int = 0
  expect: [parameter-added pkg.Size(depth) breaking]
