- name: a method moves up to a new private base class and is still inherited
  old:
    pkg/__init__.py: |
      class Reader:
          def close(self, force=False):
              pass
  new:
    pkg/__init__.py: |
      class _Closing:
          def close(self, force=False):
              pass
      class Reader(_Closing):
          pass
  expect: []
- name: an override that only called the standard-library base method is deleted
  old:
    pkg/__init__.py: |
      import json
      class Encoder(json.JSONEncoder):
          def default(self, o):
              return super().default(o)
  new:
    pkg/__init__.py: |
      import json
      class Encoder(json.JSONEncoder):
          pass
  expect: []
- name: a method of a public base with two public subclasses loses a parameter
  old:
    pkg/__init__.py: |
      class Shape:
          def draw(self, canvas, smooth=True):
              pass
      class Circle(Shape):
          pass
      class Square(Shape):
          pass
  new:
    pkg/__init__.py: |
      class Shape:
          def draw(self, canvas):
              pass
      class Circle(Shape):
          pass
      class Square(Shape):
          pass
  expect: [parameter-removed pkg.Shape.draw(smooth) breaking]
- name: a method of a private base is reported on the nearest public class
  old:
    pkg/__init__.py: |
      class _Base:
          def run(self): ...
          def stop(self): ...
      class Middle(_Base): ...
      class Leaf(Middle): ...
  new:
    pkg/__init__.py: |
      class _Base:
          def stop(self): ...
      class Middle(_Base): ...
      class Leaf(Middle): ...
  expect: [removed pkg.Middle.run breaking]
- name: a method added to a base is added once
  old:
    pkg/__init__.py: |
      class Vehicle:
          def stop(self): ...
      class Car(Vehicle): ...
  new:
    pkg/__init__.py: |
      class Vehicle:
          def stop(self): ...
          def run(self): ...
      class Car(Vehicle): ...
  expect: [added pkg.Vehicle.run]
- name: a method is hoisted to a public base
  old:
    pkg/__init__.py: |
      class Base:
          def stop(self): ...
      class Child(Base):
          def wait(self): ...
          def run(self): ...
  new:
    pkg/__init__.py: |
      class Base:
          def stop(self): ...
          def run(self): ...
      class Child(Base):
          def wait(self): ...
  expect: [added pkg.Base.run]
- name: a method is pushed down to one subclass
  old:
    pkg/__init__.py: |
      class Base:
          def stop(self): ...
          def run(self): ...
      class Child(Base):
          def wait(self): ...
  new:
    pkg/__init__.py: |
      class Base:
          def stop(self): ...
      class Child(Base):
          def wait(self): ...
          def run(self): ...
  expect: [removed pkg.Base.run breaking]
- name: a new override narrows a signature
  old:
    pkg/__init__.py: |
      class Base:
          def run(self, fast=True): ...
      class Child(Base):
          def wait(self): ...
  new:
    pkg/__init__.py: |
      class Base:
          def run(self, fast=True): ...
      class Child(Base):
          def wait(self): ...
          def run(self): ...
  expect: [parameter-removed pkg.Child.run(fast) breaking]
- name: a base and its override both change
  old:
    pkg/__init__.py: |
      class Base:
          def run(self): ...
      class Child(Base):
          def run(self): ...
  new:
    pkg/__init__.py: |
      class Base:
          def run(self, fast=True): ...
      class Child(Base):
          def run(self, fast=True): ...
  expect: [parameter-added pkg.Base.run(fast), parameter-added pkg.Child.run(fast)]
- name: swapped bases change which method wins
  old:
    pkg/__init__.py: |
      class _A:
          def run(self, fast=True): ...
      class _B:
          def run(self): ...
      class Job(_A, _B): ...
  new:
    pkg/__init__.py: |
      class _A:
          def run(self, fast=True): ...
      class _B:
          def run(self): ...
      class Job(_B, _A): ...
  expect: [parameter-removed pkg.Job.run(fast) breaking]
- name: a diamond is resolved in method resolution order
  old:
    pkg/__init__.py: |
      class _Top:
          def run(self): ...
      class _Left(_Top): ...
      class _Right(_Top):
          def run(self, task): ...
      class Job(_Left, _Right): ...
  new:
    pkg/__init__.py: |
      class _Top:
          def run(self, ignored): ...
      class _Left(_Top): ...
      class _Right(_Top):
          def run(self, task): ...
      class Job(_Left, _Right): ...
  expect: []
- name: an override of another distribution's method is deleted
  old:
    pkg/__init__.py: |
      import yaml
      class Loader(yaml.SafeLoader):
          def construct_mapping(self, node, deep=False):
              return super().construct_mapping(node, deep)
  new:
    pkg/__init__.py: |
      import yaml
      class Loader(yaml.SafeLoader):
          pass
  expect: [hidden pkg.Loader.construct_mapping]
- name: an own method is deleted from a dict subclass
  old:
    pkg/__init__.py: |
      class Table(dict):
          def show(self): ...
          def merge(self, other): ...
  new:
    pkg/__init__.py: |
      class Table(dict):
          def show(self): ...
  expect: [removed pkg.Table.merge breaking]
- name: an override of a dict method is added
  old:
    pkg/__init__.py: |
      class Table(dict):
          def show(self): ...
  new:
    pkg/__init__.py: |
      class Table(dict):
          def show(self): ...
          def get(self, key, default=None):
              return super().get(key, default)
  expect: []
- name: a mixin method comes from the abstract base instead
  old:
    pkg/__init__.py: |
      from collections.abc import Mapping
      class Table(Mapping):
          def __getitem__(self, key): ...
          def get(self, key, default=None): ...
          def __contains__(self, key): ...
  new:
    pkg/__init__.py: |
      from collections.abc import Mapping
      class Table(Mapping):
          def __getitem__(self, key): ...
  expect: []
- name: a method of a subscripted base changes
  old:
    pkg/__init__.py: |
      from typing import Generic, TypeVar
      _T = TypeVar("_T")
      class _Box(Generic[_T]):
          def get(self): ...
      class Numbers(_Box[int]): ...
  new:
    pkg/__init__.py: |
      from typing import Generic, TypeVar
      _T = TypeVar("_T")
      class _Box(Generic[_T]):
          def get(self, key): ...
      class Numbers(_Box[int]): ...
  expect: [parameter-added pkg.Numbers.get(key) breaking]
- name: an override narrows a standard-library method
  old:
    pkg/__init__.py: |
      import json
      class Encoder(json.JSONEncoder):
          def describe(self): ...
  new:
    pkg/__init__.py: |
      import json
      class Encoder(json.JSONEncoder):
          def describe(self): ...
          def iterencode(self): ...
  expect: [parameter-removed pkg.Encoder.iterencode(o) breaking]
- name: an override of a list method is deleted
  old:
    pkg/__init__.py: |
      class Stack(list):
          def peek(self): ...
          def append(self, item): super().append(item)
  new:
    pkg/__init__.py: |
      class Stack(list):
          def peek(self): ...
  expect: []
- name: a visitor method is removed
  old:
    pkg/__init__.py: |
      import ast
      class Finder(ast.NodeVisitor):
          def find(self): ...
          def visit_Name(self, node): ...
  new:
    pkg/__init__.py: |
      import ast
      class Finder(ast.NodeVisitor):
          def find(self): ...
  expect: [removed pkg.Finder.visit_Name breaking]
- name: a method is removed from a subclass of another distribution's class
  old:
    pkg/__init__.py: |
      import yaml
      class Loader(yaml.SafeLoader):
          def load_all(self): ...
          def load_mine(self): ...
  new:
    pkg/__init__.py: |
      import yaml
      class Loader(yaml.SafeLoader):
          def load_all(self): ...
  expect: [removed pkg.Loader.load_mine breaking]
- name: an override of a class constant is added
  old:
    pkg/__init__.py: |
      class Base:
          retries = 3
      class Job(Base):
          def run(self): ...
  new:
    pkg/__init__.py: |
      class Base:
          retries = 3
      class Job(Base):
          def run(self): ...
          retries = 5
  expect: [value-changed pkg.Job.retries]
- name: a new method is not reported again on each new override
  old:
    pkg/__init__.py: |
      class Probe:
          pass
      class DiskProbe(Probe):
          pass
  new:
    pkg/__init__.py: |
      class Probe:
          def is_slow(self):
              return False
      class DiskProbe(Probe):
          def is_slow(self):
              return True
  expect: [added pkg.Probe.is_slow]
