- name: a new class with members is one addition
  old:
    pkg/__init__.py: |
      def scale(value, factor=2):
          return value * factor
  new:
    pkg/__init__.py: |
      def scale(value, factor=2):
          return value * factor
      class Ruler:
          def measure(self, thing):
              pass
          def reset(self):
              pass
  expect: [added pkg.Ruler]
- name: a class with no constructor gains one with a required parameter
  old:
    pkg/__init__.py: |
      class Client:
          pass
  new:
    pkg/__init__.py: |
      class Client:
          def __init__(self, token):
              self._token = token
  expect: [parameter-added pkg.Client(token) breaking]
- name: a static method becomes a class method and calls stay the same
  old:
    pkg/__init__.py: |
      class Token:
          @staticmethod
          def parse(text):
              pass
  new:
    pkg/__init__.py: |
      class Token:
          @classmethod
          def parse(cls, text):
              pass
  expect: []
- name: init gives way to new
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x, y=0): ...
  new:
    pkg/__init__.py: |
      class Point:
          def __new__(cls, x, y=0):
              return super().__new__(cls)
  expect: []
- name: new loses a parameter
  old:
    pkg/__init__.py: |
      class Point:
          def __new__(cls, x, y=0): ...
  new:
    pkg/__init__.py: |
      class Point:
          def __new__(cls, x): ...
  expect: [parameter-removed pkg.Point(y) breaking]
- name: a catch-all new is added beside init
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x): ...
  new:
    pkg/__init__.py: |
      class Point:
          def __new__(cls, *args, **kwargs):
              return super().__new__(cls)
          def __init__(self, x): ...
  expect: []
- name: an empty constructor is deleted
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self): ...
          def move(self): ...
  new:
    pkg/__init__.py: |
      class Point:
          def move(self): ...
  expect: []
- name: a constructor with parameters is deleted
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x=0): ...
          def move(self): ...
  new:
    pkg/__init__.py: |
      class Point:
          def move(self): ...
  expect: [parameter-removed pkg.Point(x) breaking]
- name: a constructor that only forwards is added
  old:
    pkg/__init__.py: |
      class Base:
          def __init__(self, name): ...
      class Child(Base):
          pass
  new:
    pkg/__init__.py: |
      class Base:
          def __init__(self, name): ...
      class Child(Base):
          def __init__(self, *args, **kwargs):
              super().__init__(*args, **kwargs)
  expect: []
- name: an override that only forwards is deleted
  old:
    pkg/__init__.py: |
      class Base:
          def run(self, task): ...
      class Child(Base):
          def run(self, *args, **kwargs):
              return super().run(*args, **kwargs)
  new:
    pkg/__init__.py: |
      class Base:
          def run(self, task): ...
      class Child(Base):
          pass
  expect: []
- name: an inherited constructor changes once
  old:
    pkg/__init__.py: |
      class Base:
          def __init__(self, name): ...
      class Child(Base): ...
  new:
    pkg/__init__.py: |
      class Base:
          def __init__(self, name, size): ...
      class Child(Base): ...
  expect: [parameter-added pkg.Base(size) breaking]
- name: private and mangled methods change
  old:
    pkg/__init__.py: |
      class Pool:
          def _grow(self): ...
          def __shrink(self): ...
  new:
    pkg/__init__.py: |
      class Pool:
          def _expand(self): ...
  expect: []
- name: call loses a parameter
  old:
    pkg/__init__.py: |
      class Model:
          def __call__(self, inputs, training=False): ...
  new:
    pkg/__init__.py: |
      class Model:
          def __call__(self, inputs): ...
  expect: [parameter-removed pkg.Model.__call__(training) breaking]
- name: a class stops being a context manager
  old:
    pkg/__init__.py: |
      class File:
          def read(self): ...
          def __enter__(self): ...
          def __exit__(self, *details): ...
  new:
    pkg/__init__.py: |
      class File:
          def read(self): ...
  expect: [removed pkg.File.__enter__ breaking, removed pkg.File.__exit__ breaking]
- name: a class becomes iterable
  old:
    pkg/__init__.py: |
      class File:
          def read(self): ...
  new:
    pkg/__init__.py: |
      class File:
          def read(self): ...
          def __iter__(self): ...
  expect: [added pkg.File.__iter__]
- name: the parameters of operators are renamed
  old:
    pkg/__init__.py: |
      class File:
          def __getitem__(self, key): ...
          def __exit__(self, kind, value, tb): ...
  new:
    pkg/__init__.py: |
      class File:
          def __getitem__(self, index): ...
          def __exit__(self, exc_type, exc, traceback): ...
  expect: []
- name: exit collects its parameters
  old:
    pkg/__init__.py: |
      class File:
          def __exit__(self, kind, value, tb): ...
  new:
    pkg/__init__.py: |
      class File:
          def __exit__(self, *details): ...
  expect: []
- name: a repr is added
  old:
    pkg/__init__.py: |
      class File:
          def read(self): ...
  new:
    pkg/__init__.py: |
      class File:
          def read(self): ...
          def __repr__(self): return "File"
  expect: []
- name: a reflected operator becomes an alias
  old:
    pkg/__init__.py: |
      class Money:
          def __add__(self, other): ...
          def __radd__(self, other): return self + other
  new:
    pkg/__init__.py: |
      class Money:
          def __add__(self, other): ...
          __radd__ = __add__
  expect: []
- name: comparisons come from total_ordering
  old:
    pkg/__init__.py: |
      class Version:
          def __lt__(self, other): ...
          def __gt__(self, other): ...
          def __le__(self, other): ...
          def __ge__(self, other): ...
  new:
    pkg/__init__.py: |
      import functools
      @functools.total_ordering
      class Version:
          def __lt__(self, other): ...
  expect: []
- name: an in-place operator is removed
  old:
    pkg/__init__.py: |
      class Bag:
          def add(self, item): ...
          def __iadd__(self, other): ...
  new:
    pkg/__init__.py: |
      class Bag:
          def add(self, item): ...
  expect: [removed pkg.Bag.__iadd__ breaking]
- name: a nested class moves out and is assigned back
  old:
    pkg/__init__.py: |
      class Outer:
          class Inner:
              def run(self): ...
  new:
    pkg/__init__.py: |
      class _Inner:
          def run(self): ...
      class Outer:
          Inner = _Inner
  expect: [hidden pkg.Outer.Inner]
- name: __new__ names one parameter and takes any keyword; __init__ decides on the rest, and loses one
  old:
    pkg/__init__.py: |
      class Channel:
          def __new__(cls, name, **options):
              return super().__new__(cls)
          def __init__(self, name, *, buffered=True, retries=0):
              pass
  new:
    pkg/__init__.py: |
      class Channel:
          def __new__(cls, name, **options):
              return super().__new__(cls)
          def __init__(self, name, *, buffered=True):
              pass
  expect: [parameter-removed pkg.Channel(retries) breaking]
- name: a class loses its __class_getitem__ method, so subscripting it fails
  old:
    pkg/__init__.py: |
      class Box:
          def __class_getitem__(cls, item):
              return cls
          def open(self):
              pass
  new:
    pkg/__init__.py: |
      class Box:
          def open(self):
              pass
  expect: [removed pkg.Box.__class_getitem__ breaking]
- name: beside `__eq__`, a deleted `__hash__` makes `{Tag()}` raise TypeError
  old:
    pkg/__init__.py: |
      class Tag:
          def __eq__(self, other):
              return True
          def __hash__(self):
              return 1
  new:
    pkg/__init__.py: |
      class Tag:
          def __eq__(self, other):
              return True
  expect: [removed pkg.Tag.__hash__ breaking]
- name: a new `__eq__` without `__hash__` takes hashability away
  old:
    pkg/__init__.py: |
      class Tag:
          def name(self): ...
  new:
    pkg/__init__.py: |
      class Tag:
          def __eq__(self, other): ...
          def name(self): ...
  expect: [removed pkg.Tag.__hash__ breaking]
- name: '`__new__` gets a required parameter that `__init__` lacks'
  old:
    pkg/__init__.py: |
      class Lock:
          def __new__(cls, value): ...
          def __init__(self, value): ...
  new:
    pkg/__init__.py: |
      class Lock:
          def __new__(cls, value, owner): ...
          def __init__(self, value): ...
  expect: [parameter-added pkg.Lock(owner) breaking]
- name: a `__new__` that takes `*args` is the constructor, whatever its base's takes
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, *args): ...
  new:
    pkg/__init__.py: |
      class _Shape:
          def __new__(cls): ...
      class Point(_Shape):
          def __new__(cls, *args): ...
  expect: []
