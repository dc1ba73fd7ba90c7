- name: a function becomes a coroutine function
  old:
    pkg/__init__.py: |
      def fetch(url):
          return url
  new:
    pkg/__init__.py: |
      async def fetch(url):
          return url
  expect: [async-changed pkg.fetch breaking]
- name: self is renamed
  old:
    pkg/__init__.py: |
      class Client:
          def send(self, message): ...
          @classmethod
          def open(cls, url): ...
  new:
    pkg/__init__.py: |
      class Client:
          def send(this, message): ...
          @classmethod
          def open(klass, url): ...
  expect: []
- name: self becomes positional only
  old:
    pkg/__init__.py: |
      class Client:
          def send(self, **fields): ...
  new:
    pkg/__init__.py: |
      class Client:
          def send(self, /, **fields): ...
  expect: []
- name: self gains an annotation that changes
  old:
    pkg/__init__.py: |
      class Client:
          def send(self: "Client", message): ...
  new:
    pkg/__init__.py: |
      class Client:
          def send(self: "object", message): ...
  expect: []
- name: a method becomes static
  old:
    pkg/__init__.py: |
      class Client:
          def send(self, message): ...
  new:
    pkg/__init__.py: |
      class Client:
          @staticmethod
          def send(message): ...
  expect: []
- name: a class method becomes an instance method
  old:
    pkg/__init__.py: |
      class Client:
          @classmethod
          def open(cls, url): ...
  new:
    pkg/__init__.py: |
      class Client:
          def open(self, url): ...
  expect: [kind-changed pkg.Client.open breaking]
- name: the first parameter of a static method is renamed
  old:
    pkg/__init__.py: |
      class Token:
          @staticmethod
          def parse(text): ...
  new:
    pkg/__init__.py: |
      class Token:
          @staticmethod
          def parse(source): ...
  expect: [parameter-renamed pkg.Token.parse(text) -> source breaking]
- name: a function's parameter called self is real
  old:
    pkg/__init__.py: |
      def bind(self, name): ...
  new:
    pkg/__init__.py: |
      def bind(name): ...
  expect: [parameter-removed pkg.bind(self) breaking]
- name: a coroutine method becomes plain
  old:
    pkg/__init__.py: |
      class Client:
          async def send(self): ...
  new:
    pkg/__init__.py: |
      class Client:
          def send(self): ...
  expect: [async-changed pkg.Client.send breaking]
- name: a generator becomes asynchronous
  old:
    pkg/__init__.py: |
      def lines():
          yield ""
  new:
    pkg/__init__.py: |
      async def lines():
          yield ""
  expect: [async-changed pkg.lines breaking]
- name: a function becomes a generator
  old:
    pkg/__init__.py: |
      def lines():
          return iter([""])
  new:
    pkg/__init__.py: |
      def lines():
          yield ""
  expect: []
- name: a wrapping decorator is added
  old:
    pkg/__init__.py: |
      import functools
      def _logged(function):
          @functools.wraps(function)
          def wrapper(*args, **kwargs):
              return function(*args, **kwargs)
          return wrapper
      def send(message): ...
  new:
    pkg/__init__.py: |
      import functools
      def _logged(function):
          @functools.wraps(function)
          def wrapper(*args, **kwargs):
              return function(*args, **kwargs)
          return wrapper
      @_logged
      def send(message): ...
  expect: []
- name: a function under a cache loses a parameter
  old:
    pkg/__init__.py: |
      import functools
      @functools.lru_cache(maxsize=8)
      def load(path, mode="r"): ...
  new:
    pkg/__init__.py: |
      import functools
      @functools.lru_cache(maxsize=8)
      def load(path): ...
  expect: [parameter-removed pkg.load(mode) breaking]
- name: a context manager gains a parameter
  old:
    pkg/__init__.py: |
      from contextlib import contextmanager
      @contextmanager
      def opened(path):
          yield
  new:
    pkg/__init__.py: |
      from contextlib import contextmanager
      @contextmanager
      def opened(path, mode):
          yield
  expect: [parameter-added pkg.opened(mode) breaking]
- name: singledispatch gains an implementation
  old:
    pkg/__init__.py: |
      from functools import singledispatch
      @singledispatch
      def show(value): ...
  new:
    pkg/__init__.py: |
      from functools import singledispatch
      @singledispatch
      def show(value): ...
      @show.register
      def _(number: int): ...
  expect: []
- name: overloads are added to an unchanged function
  old:
    pkg/__init__.py: |
      def load(path, raw=False): ...
  new:
    pkg/__init__.py: |
      from typing import overload
      @overload
      def load(path: str) -> str: ...
      @overload
      def load(path: bytes, raw: bool) -> bytes: ...
      def load(path, raw=False): ...
  expect: []
- name: the implementation behind overloads loses a parameter
  old:
    pkg/__init__.py: |
      from typing import overload
      @overload
      def load(path: str) -> str: ...
      @overload
      def load(path: bytes) -> bytes: ...
      def load(path, raw=False): ...
  new:
    pkg/__init__.py: |
      from typing import overload
      @overload
      def load(path: str) -> str: ...
      @overload
      def load(path: bytes) -> bytes: ...
      def load(path): ...
  expect: [parameter-removed pkg.load(raw) breaking]
- name: a nested function changes
  old:
    pkg/__init__.py: |
      def load(path):
          def clean(text): ...
  new:
    pkg/__init__.py: |
      def load(path):
          def clean(line): ...
  expect: []
- name: a context manager becomes asynchronous
  old:
    pkg/__init__.py: |
      import contextlib
      @contextlib.contextmanager
      def opened():
          yield
  new:
    pkg/__init__.py: |
      import contextlib
      @contextlib.asynccontextmanager
      async def opened():
          yield
  expect: [async-changed pkg.opened breaking]
- name: a static method becomes an instance method
  old:
    pkg/__init__.py: |
      class Token:
          @staticmethod
          def parse(text): ...
  new:
    pkg/__init__.py: |
      class Token:
          def parse(self, text): ...
  expect: [kind-changed pkg.Token.parse breaking]
- name: a method loses its only parameter to star args
  old:
    pkg/__init__.py: |
      class Client:
          def send(self, *args): ...
  new:
    pkg/__init__.py: |
      class Client:
          def send(*args): ...
  expect: []
- name: a coroutine function becomes an asynchronous generator, so await fails
  old:
    pkg/__init__.py: |
      async def rows(query):
          return [query]
  new:
    pkg/__init__.py: |
      async def rows(query):
          yield query
  expect: [async-changed pkg.rows breaking]
