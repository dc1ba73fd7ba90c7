- name: a function is deleted and its import stays
  both:
    pkg/__init__.py: from ._core import close, send
  old:
    pkg/_core.py: |
      def send(): ...
      def close(): ...
  new:
    pkg/_core.py: "def send(): ..."
  expect: [removed pkg.close breaking]
- name: a module is deleted and its import stays behind try
  both:
    pkg/__init__.py: |
      try:
          from ._core import close
      except ImportError:
          close = None
  old:
    pkg/_core.py: "def close(): ..."
  expect: [removed pkg.close breaking]
- name: a package is deleted, and only its bytecode is left
  both:
    pkg/__init__.py: from ._core.io import close
    pkg/_core/__pycache__/io.cpython-311.pyc: binary
  old:
    pkg/_core/__init__.py: ""
    pkg/_core/io.py: "def close(): ..."
  expect: [removed pkg.close breaking]
- name: a module is renamed and its star import stays
  both:
    pkg/__init__.py: |
      from ._core import *
      __all__ = ["close"]
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_kernel.py: "def close(): ..."
  expect: [removed pkg.close breaking]
- name: a module is rewritten in C, which is not built
  both:
    pkg/__init__.py: from ._core import close
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.c: "int close;"
  expect: [hidden pkg.close]
- name: a module that was never there is still not there
  both:
    pkg/__init__.py: |
      from ._version import version
      from ._generated import *
  new:
    pkg/_other.py: ""
  expect: []
- name: a function is deleted beside a star import from a module that was never there
  old:
    pkg/__init__.py: |
      from ._generated import *
      def close(): ...
  new:
    pkg/__init__.py: from ._generated import *
  expect: [removed pkg.close breaking]
- name: a public module is deleted and its import stays
  both:
    pkg/__init__.py: from . import audio
  old:
    pkg/audio.py: "def mix(): ..."
  expect: [removed pkg.audio breaking]
- name: a public module is deleted beside a new getattr, which import does not ask
  old:
    pkg/__init__.py: ""
    pkg/audio.py: "def mix(): ..."
  new:
    pkg/__init__.py: "def __getattr__(name): return _find(name)"
  expect: [removed pkg.audio breaking]
- name: a function is deleted and an alias through its module stays
  both:
    pkg/__init__.py: |
      from . import _core
      close = _core.close
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.py: ""
  expect: [removed pkg.close breaking]
- name: a module is deleted and an alias through it stays
  both:
    pkg/__init__.py: |
      from . import _core
      close = _core.close
  old:
    pkg/_core.py: "def close(): ..."
  expect: [removed pkg.close breaking]
- name: a function is deleted from a module whose getattr serves other names
  both:
    pkg/__init__.py: from ._core import close
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.py: |
      def __getattr__(name):
          if name == "OLD":
              return 1
          raise AttributeError(name)
  expect: [removed pkg.close breaking]
- name: a function is deleted from a module that only looks into its globals
  both:
    pkg/__init__.py: from ._core import close
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.py: |
      def _find(name, code):
          exec(code, {})
          return globals()[name], locals().get(name)
  expect: [removed pkg.close breaking]
- name: the import that a re-export goes through moves under TYPE_CHECKING
  both:
    pkg/__init__.py: from ._api import Client
    pkg/_client.py: "class Client: ..."
  old:
    pkg/_api.py: from ._client import Client
  new:
    pkg/_api.py: |
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          from ._client import Client
  expect: [removed pkg.Client breaking]
- name: a function is deleted behind a getattr that imports it
  both:
    pkg/__init__.py: |
      def __getattr__(name):
          if name == "close":
              from ._core import close
              return close
          raise AttributeError(name)
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.py: ""
  expect: [removed pkg.close breaking]
- name: a function is deleted behind a lazy table
  both:
    pkg/__init__.py: &table |
      import importlib
      _HOMES = {"close": "._core"}
      def __getattr__(name):
          return getattr(importlib.import_module(_HOMES[name], __name__), name)
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.py: ""
  expect: [removed pkg.close breaking]
- name: a module is deleted behind a lazy table
  both:
    pkg/__init__.py: *table
  old:
    pkg/_core.py: "def close(): ..."
  expect: [removed pkg.close breaking]
- name: a function is deleted behind a getattr that hands its name to a module
  both:
    pkg/__init__.py: |
      __all__ = ["close"]
      def __getattr__(name):
          if name in __all__:
              from . import _core
              return getattr(_core, name)
          raise AttributeError(name)
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.py: ""
  expect: [removed pkg.close breaking]
- name: a function is deleted behind lazy_loader
  both:
    pkg/__init__.py: |
      import lazy_loader
      __getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs={"_core": ["close"]})
  old:
    pkg/_core.py: "def close(): ..."
  new:
    pkg/_core.py: ""
  expect: [removed pkg.close breaking]
- name: the module of a private base class is deleted
  both:
    pkg/__init__.py: |
      from ._base import Base as _Base
      class Client(_Base):
          def __init__(self): ...
  old:
    pkg/_base.py: |
      class Base:
          def close(self): ...
  expect: [removed pkg.Client.close breaking]
- name: a function moves to a private module, is imported back and used, and changes
  old:
    pkg/audio.py: "def mix(voice): ..."
  new:
    pkg/audio.py: |
      from ._mixing import mix
      def _play(): mix(1, 2)
    pkg/_mixing.py: "def mix(voice, music): ..."
  expect: [parameter-added pkg.audio.mix(music) breaking]
- name: a function is deleted from a public module, which imports it from one that lacks it
  both:
    pkg/_mixing.py: ""
  old:
    pkg/audio.py: "def mix(voice): ..."
  new:
    pkg/audio.py: |
      from ._mixing import mix
      def _play(): mix(1)
  expect: [removed pkg.audio.mix breaking]
- name: a class moves to another module and loses a method on the way
  old:
    pkg/a.py: |
      class Pool:
          def get(self): ...
          def put(self, item): ...
          def size(self): ...
    pkg/b.py: ""
  new:
    pkg/a.py: ""
    pkg/b.py: |
      class Pool:
          def get(self, timeout): ...
          def put(self, item): ...
  expect:
    - moved pkg.a.Pool -> pkg.b.Pool breaking
    - parameter-added pkg.a.Pool.get(timeout) breaking
    - removed pkg.a.Pool.size breaking
- name: a class drops the protocol from which it had a method
  old:
    pkg/__init__.py: |
      from collections.abc import Iterator
      class Rows(Iterator):
          def __next__(self): ...
  new:
    pkg/__init__.py: |
      class Rows:
          def __next__(self): ...
  expect: [removed pkg.Rows.__iter__ breaking]
- name: a standard base gives way to a foreign one
  old:
    pkg/__init__.py: |
      class Error(ValueError):
          def __init__(self): ...
  new:
    pkg/__init__.py: |
      import otherlib
      class Error(otherlib.Error):
          def __init__(self): ...
  expect: [hidden pkg.Error]
- name: a method is deleted beside a new foreign base
  old:
    pkg/__init__.py: |
      class Client:
          def __init__(self): ...
          def close(self): ...
      class Pooled(Client): ...
  new:
    pkg/__init__.py: |
      import otherlib
      class Client(otherlib.Client):
          def __init__(self): ...
      class Pooled(Client): ...
  expect: [hidden pkg.Client.close]
- name: an operator is deleted beside a new getattr, which Python does not ask for it
  old:
    pkg/__init__.py: |
      class Headers:
          def __len__(self): ...
          def clear(self): ...
  new:
    pkg/__init__.py: |
      class Headers:
          def __getattr__(self, name): ...
  expect:
    - hidden pkg.Headers.clear
    - removed pkg.Headers.__len__ breaking
- name: a lazy table names a submodule by way of its own package
  both:
    pkg/__init__.py: |
      import typing
      if typing.TYPE_CHECKING:
          from . import tools
      _HOMES = {"tools": ("pkg", "__module__")}
      def __getattr__(name):
          if _HOMES.get(name) is None:
              return _migrated(name)
          return _load(*_HOMES[name])
  old:
    pkg/tools.py: "def mend(part): ..."
  new:
    pkg/tools.py: "def mend(): ..."
  expect: [parameter-removed pkg.tools.mend(part) breaking]
- name: a class is now made by generated code that a star import passes on
  both:
    pkg/__init__.py: from ._api import Feature
    pkg/_api.py: from ._feature_pb2 import *
  old:
    pkg/_feature_pb2.py: "Feature = _make('Feature')"
  new:
    pkg/_feature_pb2.py: _build(globals())
  expect: []
- name: attributes leave the constructor, for a method that it calls and for one that it does not
  old:
    pkg/__init__.py: |
      class Client:
          def __init__(self):
              self.tries = self.socket = None
          def connect(self): ...
      class Pooled(Client): ...
  new:
    pkg/__init__.py: |
      class Client:
          def __init__(self):
              self._start()
          def _start(self):
              self._reset()
          def _reset(self):
              self.tries = 0
          def connect(self):
              self.socket = _open()
      class Pooled(Client): ...
  expect: [hidden pkg.Client.socket]
- name: a name is still imported, beside a `__getattr__` that could serve it
  both:
    pkg/__init__.py: |
      from ._core import send
      def __getattr__(name):
          from otherlib import find
          return find(name)
  old:
    pkg/_core.py: |
      def send(): ...
  new:
    pkg/_core.py: ""
  expect: [removed pkg.send breaking]
