- name: a wraps decorator whose wrapper has a keyword of its own is taken off, so that keyword is gone
  old:
    pkg/__init__.py: |
      import functools
      def _with_table(function):
          @functools.wraps(function)
          def wrapper(*args, table=None, **kwargs):
              if table is not None:
                  args = [table[key] for key in args]
              return function(*args, **kwargs)
          return wrapper
      @_with_table
      def total(left, right):
          return left + right
  new:
    pkg/__init__.py: |
      import functools
      def _with_table(function):
          @functools.wraps(function)
          def wrapper(*args, table=None, **kwargs):
              if table is not None:
                  args = [table[key] for key in args]
              return function(*args, **kwargs)
          return wrapper
      def total(left, right):
          return left + right
  expect: [parameter-removed pkg.total(table) breaking]
- name: a decorator that sets `__signature__` hides the signature
  old:
    pkg/__init__.py: |
      def mean(values, skip_none=False):
          return sum(v for v in values if v is not None or not skip_none)
  new:
    pkg/__init__.py: |
      import functools
      import inspect
      def _handles_none(function):
          @functools.wraps(function)
          def wrapper(*args, **kwargs):
              bound = wrapper.__signature__.bind(*args, **kwargs).arguments
              return function([v for v in bound["values"] if v is not None or not bound.get("skip_none")])
          shown = inspect.signature(function)
          extra = inspect.Parameter("skip_none", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=False)
          wrapper.__signature__ = shown.replace(parameters=[*shown.parameters.values(), extra])
          return wrapper
      @_handles_none
      def mean(values):
          return sum(values)
  expect: [hidden pkg.mean]
- name: a factory returns two inner functions, which are unpacked into methods. One loses a parameter
  old:
    pkg/__init__.py: |
      def _accessors(field):
          def read(self):
              return getattr(self, field)
          def write(self, value, notify=True):
              setattr(self, field, value)
          return read, write
      class Lamp:
          get_colour, set_colour = _accessors("_colour")
  new:
    pkg/__init__.py: |
      def _accessors(field):
          def read(self):
              return getattr(self, field)
          def write(self, value):
              setattr(self, field, value)
          return read, write
      class Lamp:
          get_colour, set_colour = _accessors("_colour")
  expect: [parameter-removed pkg.Lamp.set_colour(notify) breaking]
- name: a project's own decorator applies dataclass. A field loses its default
  old:
    pkg/__init__.py: |
      import dataclasses
      def _record(cls):
          return dataclasses.dataclass(frozen=True)(cls)
      @_record
      class Ticket:
          seat: str
          price: int = 0
  new:
    pkg/__init__.py: |
      import dataclasses
      def _record(cls):
          return dataclasses.dataclass(frozen=True)(cls)
      @_record
      class Ticket:
          seat: str
          price: int
  expect: [parameter-required pkg.Ticket(price) breaking]
- name: a plain wraps decorator has "property" in its name. The method under it loses a parameter
  old:
    pkg/__init__.py: |
      import functools
      def _check_property(method):
          @functools.wraps(method)
          def wrapper(*args, **kwargs):
              return method(*args, **kwargs)
          return wrapper
      class Curve:
          @_check_property
          def median(self, method="exact"):
              return 0
  new:
    pkg/__init__.py: |
      import functools
      def _check_property(method):
          @functools.wraps(method)
          def wrapper(*args, **kwargs):
              return method(*args, **kwargs)
          return wrapper
      class Curve:
          @_check_property
          def median(self):
              return 0
  expect: [parameter-removed pkg.Curve.median(method) breaking]
- name: a method gains a plain wraps decorator with "readonly" in its name. It is still a method
  old:
    pkg/__init__.py: |
      import functools
      def _refuse_if_readonly(method):
          @functools.wraps(method)
          def wrapper(*args, **kwargs):
              return method(*args, **kwargs)
          return wrapper
      class Ledger:
          def append(self, row):
              return row
  new:
    pkg/__init__.py: |
      import functools
      def _refuse_if_readonly(method):
          @functools.wraps(method)
          def wrapper(*args, **kwargs):
              return method(*args, **kwargs)
          return wrapper
      class Ledger:
          @_refuse_if_readonly
          def append(self, row):
              return row
  expect: []

- name: a decorator makes a function async
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      import asyncio, functools
      def _threaded(function):
          @functools.wraps(function)
          async def wrapper(*args, **kwargs):
              return await asyncio.to_thread(function, *args, **kwargs)
          return wrapper
      @_threaded
      def load(path): ...
  expect: [async-changed pkg.load breaking]

- name: a decorator runs a coroutine function to its end
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      import asyncio
      def _blocking(function):
          def wrapper(*args, **kwargs):
              return asyncio.run(function(*args, **kwargs))
          return wrapper
      @_blocking
      async def load(path): ...
  expect: []

- name: code that would never end, or would fill the memory, is given up on
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      def _endless(function):
          rows = ["x" * 10**9, 9**9**9, "{:999999999}".format(1)]
          for _ in range(999):
              for _ in range(999):
                  for _ in range(999):
                      rows = [rows, rows] + rows
          while True:
              function = _endless(function)
      @_endless
      def load(path): ...
  expect: []
- name: a keyword that a wrapper showed in its own signature moves into the function
  both:
    pkg/_axes.py: |
      import functools, inspect
      def with_axis(function):
          @functools.wraps(function)
          def wrapper(*args, _raw=False, **kwargs):
              axis = kwargs.pop("axis", 0)
              return function(*args, **kwargs)
          wrapper.__signature__ = inspect.Signature(_parameters(function))
          return wrapper
  old:
    pkg/__init__.py: |
      from ._axes import with_axis as _with_axis
      @_with_axis
      def mean(values): ...
  new:
    pkg/__init__.py: "def mean(values, *, axis=0): ..."
  expect: []
- name: compiled code that is given a dispatcher and the function does not show the dispatcher
  both:
    pkg/_dispatch.py: |
      from _native import _Dispatcher
      def dispatch(dispatcher):
          return lambda function: _Dispatcher(dispatcher, function)
  old:
    pkg/__init__.py: "def total(values, start=0): ..."
  new:
    pkg/__init__.py: |
      from ._dispatch import dispatch as _dispatch
      def _arrays(values, start=None): ...
      @_dispatch(_arrays)
      def total(values, start=0): ...
  expect: []
- name: a decorator supplies a session unless the caller does
  old:
    pkg/__init__.py: "def count(table): ..."
  new:
    pkg/__init__.py: |
      def _with_session(function):
          def wrapper(*args, **kwargs):
              if "session" in kwargs:
                  return function(*args, **kwargs)
              return function(*args, session=object(), **kwargs)
          return wrapper
      @_with_session
      def count(table, *, session, **options): ...
  expect: [parameter-added pkg.count(options), parameter-added pkg.count(session)]
- name: an event loop runs the coroutine to its end
  old:
    pkg/__init__.py: "def fetch(url): ..."
  new:
    pkg/__init__.py: |
      import asyncio as _asyncio
      def _blocking(function):
          return lambda *args, **kwargs: _asyncio.new_event_loop().run_until_complete(function(*args, **kwargs))
      @_blocking
      async def fetch(url): ...
  expect: []
- name: a descriptor supplies an argument
  old:
    pkg/__init__.py: |
      class Client:
          def send(self, data): ...
  new:
    pkg/__init__.py: |
      import functools as _functools
      class _action:
          def __init__(self, function):
              self._function = function
          def __get__(self, instance, owner=None):
              return _functools.partial(self._function, instance, "token")
      class Client:
          @_action
          def send(self, token, data): ...
  expect: []
- name: a keyword that a wrapper adds is not shown, and is judged all the same
  both:
    pkg/__init__.py: |
      from ._dispatch import dispatched as _dispatched
      @_dispatched
      def paths(graph): ...
  old:
    pkg/_dispatch.py: |
      def dispatched(function):
          return lambda *args, backend=None, **kwargs: function(*args, **kwargs)
  new:
    pkg/_dispatch.py: |
      def dispatched(function):
          return lambda *args, **kwargs: function(*args, **kwargs)
  expect: [parameter-removed pkg.paths(backend) breaking]
- name: a decorator applies the decorators that it is given
  old:
    pkg/__init__.py: "def send(data): ..."
  new:
    pkg/__init__.py: |
      def _compose(*decorators):
          def decorate(function):
              for decorator in reversed(decorators):
                  function = decorator(function)
              return function
          return decorate
      def _supply(function):
          return lambda *args, **kwargs: function(0, *args, **kwargs)
      @_compose(_supply, _supply)
      def send(first, second, data): ...
  expect: []
- name: a closure keeps a name in a private default
  old:
    pkg/__init__.py: "def send(data): ..."
  new:
    pkg/__init__.py: |
      from . import _impl
      for _verb in ["send"]:
          globals()[_verb] = lambda *args, _verb=_verb, **kwargs: getattr(_impl, _verb)(*args, **kwargs)
    pkg/_impl.py: "def send(data): ..."
  expect: []
- name: a wrapper hands its keywords on as one dict, and the function stops taking one out
  both:
    pkg/_strict.py: |
      def strict(function):
          def wrapper(data, **options):
              function(data, options)
              if options:
                  raise TypeError(options)
          return wrapper
  old:
    pkg/__init__.py: |
      from ._strict import strict as _strict
      @_strict
      def send(data, options):
          options.pop("retries", 3)
  new:
    pkg/__init__.py: |
      from ._strict import strict as _strict
      @_strict
      def send(data, options): ...
  expect: [parameter-removed pkg.send(retries) breaking]
- name: a static method is one of two wrappers
  old:
    pkg/__init__.py: |
      class Parser:
          @staticmethod
          def enable(limit): ...
  new:
    pkg/__init__.py: |
      import functools as _functools, _native
      def _enable(limit): ...
      def _synonym(name, function):
          if _native.takes_self(function):
              @_functools.wraps(function)
              def inner(self, *args, **kwargs): return function(self, *args, **kwargs)
          else:
              @_functools.wraps(function)
              def inner(*args, **kwargs): return function(*args, **kwargs)
          return inner
      class Parser:
          enable = staticmethod(_synonym("enable", _enable))
  expect: []
- name: another distribution tells a decorator whether its function is async
  old:
    pkg/__init__.py: "def fetch(url): ..."
  new:
    pkg/__init__.py: |
      from otherlib import is_async as _is_async
      def _timed(function):
          if _is_async(function):
              async def wrapper(*args, **kwargs): return await function(*args, **kwargs)
          else:
              def wrapper(*args, **kwargs): return function(*args, **kwargs)
          return wrapper
      @_timed
      def fetch(url): ...
  expect: []
- name: a part is of a class that another module's metaclass makes on the way, and `next` is given nothing
  both:
    pkg/_meta.py: "class Meta(type): ..."
    pkg/__init__.py: |
      from . import _meta
      _FIRST = next()
      class Client:
          def __init__(self):
              self.made = _make()
      def _make():
          return _meta.Meta("Made", (), {})
  expect: []
- name: a decorator runs a coroutine function to its end, in another thread or with a runner
  old:
    pkg/__init__.py: |
      def fetch(url): ...
      def store(url): ...
  new:
    pkg/__init__.py: |
      import asyncio as _asyncio
      from ._loops import _LOOP
      def _in_thread(function):
          return lambda *args, **kwargs: _asyncio.run_coroutine_threadsafe(function(*args, **kwargs), _LOOP).result()
      def _with_runner(function):
          def wrapper(*args, **kwargs):
              with _asyncio.Runner() as runner:
                  return runner.run(function(*args, **kwargs))
          return wrapper
      @_in_thread
      async def fetch(url): ...
      @_with_runner
      async def store(url): ...
    pkg/_loops.py: |
      import asyncio
      _LOOP = asyncio.new_event_loop()
  expect: []
- name: a decorator of another module binds a second name for what it decorates
  old:
    pkg/__init__.py: |
      def send(data): ...
  new:
    pkg/__init__.py: |
      from ._core import send
    pkg/_core.py: |
      from ._tools import known_as
      @known_as("send")
      def _send(data): ...
    pkg/_tools.py: |
      import sys
      def known_as(name):
          def decorate(function):
              setattr(sys.modules[function.__module__], name, function)
              return function
          return decorate
  expect: []
