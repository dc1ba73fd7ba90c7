- name: a wrapper is replaced by a re-export of the standard-library function it called
  old:
    pkg/__init__.py: |
      __all__ = ["dedent"]
      def dedent(text):
          import textwrap
          return textwrap.dedent(text)
  new:
    pkg/__init__.py: |
      from textwrap import dedent
      __all__ = ["dedent"]
  expect: [hidden pkg.dedent]
- name: two exported names shared one function and the second now points to an incompatible one
  both:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def double(value):
          return value * 2
  old:
    pkg/__init__.py: |
      from ._ops import scale
      from ._ops import scale as stretch
      __all__ = ["scale", "stretch"]
  new:
    pkg/__init__.py: |
      from ._ops import scale
      from ._ops import double as stretch
      __all__ = ["scale", "stretch"]
  expect: [parameter-removed pkg.stretch(factor) breaking]
- name: the last definition wins
  old:
    pkg/__init__.py: |
      def load(file): ...
      def load(path): ...
  new:
    pkg/__init__.py: |
      def load(name): ...
      def load(path): ...
  expect: []
- name: a function is deleted with del
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
      del load
  expect: [removed pkg.load breaking]
- name: several temporaries are deleted at once
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      a, b = 1, 2
      del (a, b)
      def load(path): ...
  expect: []
- name: constants are assigned in a chain
  old:
    pkg/__init__.py: |
      LOW = 0
      START = 0
  new:
    pkg/__init__.py: LOW = START = 0
  expect: []
- name: a value changes in a tuple assignment
  old:
    pkg/__init__.py: LOW, HIGH = 1, 9
  new:
    pkg/__init__.py: LOW, HIGH = 1, 10
  expect: [value-changed pkg.HIGH]
- name: constants are unpacked from a range
  old:
    pkg/__init__.py: |
      RED = 0
      GREEN = 1
  new:
    pkg/__init__.py: RED, GREEN = range(2)
  expect: []
- name: a starred assignment loses a name
  old:
    pkg/__init__.py: FIRST, *REST = 1, 2, 3
  new:
    pkg/__init__.py: FIRST, *_REST = 1, 2, 3
  expect: [removed pkg.REST breaking]
- name: an annotation without a value binds nothing
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      pending: int
      def load(path): ...
  expect: []
- name: a method is attached after the class
  old:
    pkg/__init__.py: |
      class Reader:
          def read(self, size=-1): ...
  new:
    pkg/__init__.py: |
      class Reader:
          pass
      def _read(self, size=-1): ...
      Reader.read = _read
  expect: []
- name: staticmethod is called instead of applied
  old:
    pkg/__init__.py: |
      class Token:
          @staticmethod
          def parse(text): ...
  new:
    pkg/__init__.py: |
      def _parse(text): ...
      class Token:
          parse = staticmethod(_parse)
  expect: []
- name: a method of an exported instance changes
  old:
    pkg/__init__.py: |
      class _Settings:
          def get(self, key): ...
      settings = _Settings()
      get = settings.get
  new:
    pkg/__init__.py: |
      class _Settings:
          def get(self, key, scope): ...
      settings = _Settings()
      get = settings.get
  expect: [parameter-added pkg.get(scope) breaking]
- name: a conditional expression picks the function
  old:
    pkg/__init__.py: |
      import sys
      def _posix(file): ...
      def _windows(file): ...
      lock = _windows if sys.platform == "win32" else _posix
  new:
    pkg/__init__.py: |
      import sys
      def _posix(file, wait): ...
      def _windows(file): ...
      lock = _windows if sys.platform == "win32" else _posix
  expect: [parameter-added pkg.lock(wait) breaking]
- name: a constant is set by a function through global
  old:
    pkg/__init__.py: LIMIT = 8
  new:
    pkg/__init__.py: |
      def _configure():
          global LIMIT
          LIMIT = 8
      _configure()
  expect: []
- name: methods are attached in a loop
  old:
    pkg/__init__.py: |
      class Client:
          def get(self, url): ...
          def close(self): ...
  new:
    pkg/__init__.py: |
      class Client:
          def close(self): ...
      for _name in ("get",):
          setattr(Client, _name, lambda self, url: None)
  expect: []
- name: a method is served by the class's getattr
  old:
    pkg/__init__.py: |
      class Proxy:
          def read(self): return self._file.read()
          def close(self): ...
  new:
    pkg/__init__.py: |
      class Proxy:
          def __getattr__(self, name): return getattr(self._file, name)
          def close(self): ...
  expect: [hidden pkg.Proxy.read]
- name: a class is made by calling type
  old:
    pkg/__init__.py: |
      class Error(Exception): ...
  new:
    pkg/__init__.py: Error = type("Error", (Exception,), {})
  expect: []
- name: a class member is deleted in its body
  old:
    pkg/__init__.py: |
      class Table:
          def show(self): ...
  new:
    pkg/__init__.py: |
      class Table:
          size = 1
          del size
          def show(self): ...
  expect: []
- name: methods are deleted after the class statement
  old:
    pkg/__init__.py: &table |
      class Table:
          def show(self): ...
          def sort(self): ...
          def save(self): ...
  new:
    pkg/__init__.py: |
      class Table:
          def show(self): ...
          def sort(self): ...
          def save(self): ...
      del Table.show
      delattr(Table, "sort")
  expect: [removed pkg.Table.show breaking, removed pkg.Table.sort breaking]
- name: a deleted method stays if it is inherited, set again, or deleted only under a condition
  old:
    pkg/__init__.py: *table
  new:
    pkg/__init__.py: |
      import os
      class _Base:
          def show(self): ...
      class Table(_Base):
          def show(self, colour): ...
          def sort(self): ...
          def save(self): ...
      def _sort(self): ...
      del Table.show, Table.sort
      Table.sort = _sort
      if os.environ.get("READ_ONLY"):
          del Table.save
  expect: []
- name: functions are deleted from globals()
  old:
    pkg/__init__.py: |
      def load(path): ...
      def dump(path): ...
      def close(): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
      def dump(path): ...
      def close(): ...
      del globals()["load"]
      globals().pop("dump", None)
  expect: [removed pkg.dump breaking, removed pkg.load breaking]

- name: a method moves to a module that the package imports only to attach it, and loses a parameter
  old:
    pkg/__init__.py: from ._client import Client
    pkg/_client.py: |
      class Client:
          def send(self, data, retries=3): ...
  new:
    pkg/__init__.py: |
      from ._client import Client
      from . import _methods
    pkg/_client.py: |
      class Client: ...
    pkg/_methods.py: |
      from ._client import Client

      def _send(self, data): ...

      Client.send = _send
  expect: [parameter-removed pkg.Client.send(retries) breaking]
