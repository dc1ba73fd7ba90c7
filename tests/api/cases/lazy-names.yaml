- name: eager imports become lazy_loader.attach_stub with the same names in the stub
  both:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  old:
    pkg/__init__.py: |
      from ._ops import scale, shift
      __all__ = ["scale", "shift"]
  new:
    pkg/__init__.py: |
      import lazy_loader as _lazy
      __getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
    pkg/__init__.pyi: from ._ops import scale, shift
  expect: []
- name: eager imports become a lazy_loader.attach table with the same names
  both:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  old:
    pkg/__init__.py: |
      from ._ops import scale, shift
      __all__ = ["scale", "shift"]
  new:
    pkg/__init__.py: |
      import lazy_loader as _lazy
      __getattr__, __dir__, __all__ = _lazy.attach(
          __name__, submod_attrs={"_ops": ["scale", "shift"]}
      )
  expect: []
- name: eager imports become a module __getattr__ table backed by TYPE_CHECKING imports
  both:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  old:
    pkg/__init__.py: |
      from ._ops import scale, shift
      __all__ = ["scale", "shift"]
  new:
    pkg/__init__.py: |
      import importlib
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          from ._ops import scale, shift
      __all__ = ["scale", "shift"]
      _WHERE = {"scale": "._ops", "shift": "._ops"}
      def __getattr__(name):
          if name not in _WHERE:
              raise AttributeError(name)
          return getattr(importlib.import_module(_WHERE[name], __name__), name)
  expect: []
- name: an exported import moves under TYPE_CHECKING with no __getattr__, so it is gone at run time
  both:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  old:
    pkg/__init__.py: |
      from ._ops import scale, shift
      __all__ = ["scale", "shift"]
  new:
    pkg/__init__.py: |
      from typing import TYPE_CHECKING
      from ._ops import scale
      if TYPE_CHECKING:
          from ._ops import shift
      __all__ = ["scale", "shift"]
  expect: [removed pkg.shift breaking]
- name: a function exported through a lazy_loader stub loses a default
  both:
    pkg/__init__.py: |
      import lazy_loader as _lazy
      __getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
    pkg/__init__.pyi: from ._ops import scale, shift
  old:
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/_ops.py: |
      def scale(value, factor):
          return value * factor
      def shift(value, by=1):
          return value + by
  expect: [parameter-required pkg.scale(factor) breaking]
- name: a lazy table without type-checking imports
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from ._io import load
  new:
    pkg/__init__.py: |
      import importlib
      _LAZY = {"load": "pkg._io"}
      def __getattr__(name):
          if name in _LAZY:
              return getattr(importlib.import_module(_LAZY[name]), name)
          raise AttributeError(name)
  expect: []
- name: a function behind a lazy table changes
  both:
    pkg/__init__.py: |
      import importlib
      __all__ = ["load"]
      _LAZY = {"load": "._io"}
      def __getattr__(name):
          if name in _LAZY:
              return getattr(importlib.import_module(_LAZY[name], __name__), name)
          raise AttributeError(name)
  old:
    pkg/_io.py: |
      def load(path): ...
  new:
    pkg/_io.py: |
      def load(path, mode): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: a lazy table loses a name
  both:
    pkg/_io.py: |
      def load(path): ...
      def dump(path): ...
  old:
    pkg/__init__.py: |
      from importlib import import_module
      _LAZY = {"load": ("._io", "load"), "dump": ("._io", "dump")}
      def __getattr__(name):
          if name not in _LAZY:
              raise AttributeError(name)
          module, attribute = _LAZY[name]
          return getattr(import_module(module, __name__), attribute)
  new:
    pkg/__init__.py: |
      from importlib import import_module
      _LAZY = {"load": ("._io", "load")}
      def __getattr__(name):
          if name not in _LAZY:
              raise AttributeError(name)
          module, attribute = _LAZY[name]
          return getattr(import_module(module, __name__), attribute)
  expect: [removed pkg.dump breaking]
- name: a function imported inside getattr changes
  both:
    pkg/__init__.py: |
      def __getattr__(name):
          if name == "load":
              from ._io import load
              return load
          raise AttributeError(name)
  old:
    pkg/_io.py: |
      def load(path): ...
  new:
    pkg/_io.py: |
      def load(path, mode): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: getattr forwards every name to a private module
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from ._io import load
  new:
    pkg/__init__.py: |
      from . import _io
      def __getattr__(name):
          return getattr(_io, name)
  expect: []
- name: a function is removed beside an unrelated getattr
  old:
    pkg/__init__.py: |
      def dump(path): ...
      def __getattr__(name):
          if name == "answer":
              return 42
          raise AttributeError(name)
  new:
    pkg/__init__.py: |
      def __getattr__(name):
          if name == "answer":
              return 42
          raise AttributeError(name)
  expect: [removed pkg.dump breaking]
- name: getattr only explains a removal
  old:
    pkg/__init__.py: |
      def dump(path): ...
  new:
    pkg/__init__.py: |
      def __getattr__(name):
          if name == "dump":
              raise AttributeError("dump was removed; use save")
          raise AttributeError(name)
  expect: [removed pkg.dump breaking]
- name: getattr explains removals from a table
  old:
    pkg/__init__.py: |
      def dump(path): ...
  new:
    pkg/__init__.py: |
      _EXPIRED = {"dump": "Use save."}
      def __getattr__(name):
          if name in _EXPIRED:
              raise AttributeError(_EXPIRED[name])
          raise AttributeError(name)
  expect: [removed pkg.dump breaking]
- name: a lazy_loader table loses a name
  both:
    pkg/io.py: ''
    pkg/_ops.py: |
      def scale(value): ...
      def shift(value): ...
  old:
    pkg/__init__.py: |
      import lazy_loader as lazy
      __getattr__, __dir__, __all__ = lazy.attach(__name__, ["io"], {"_ops": ["scale", "shift"]})
  new:
    pkg/__init__.py: |
      import lazy_loader as lazy
      __getattr__, __dir__, __all__ = lazy.attach(__name__, ["io"], {"_ops": ["scale"]})
  expect: [removed pkg.shift breaking]
- name: getattr loads submodules lazily
  both:
    pkg/io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from . import io
  new:
    pkg/__init__.py: |
      import importlib
      def __getattr__(name):
          if name in {"io"}:
              return importlib.import_module(f".{name}", __name__)
          raise AttributeError(name)
  expect: []
- name: getattr matches on the name
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from ._io import load
  new:
    pkg/__init__.py: |
      def __getattr__(name):
          match name:
              case "load":
                  from ._io import load
                  return load
          raise AttributeError(name)
  expect: []
- name: a lazy table maps modules to names
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: from ._io import load
  new:
    pkg/__init__.py: |
      import importlib
      _BY_MODULE = {"._io": ["load"]}
      def __getattr__(name):
          for module, names in _BY_MODULE.items():
              if name in names:
                  return getattr(importlib.import_module(module, __name__), name)
          raise AttributeError(name)
  expect: []
- name: getattr serves whatever all lists
  both:
    pkg/_io.py: |
      def load(path): ...
  old:
    pkg/__init__.py: |
      __all__ = ["load"]
      from ._io import load
  new:
    pkg/__init__.py: |
      __all__ = ["load"]
      import importlib
      def __getattr__(name):
          if name in __all__:
              return getattr(importlib.import_module("pkg._io"), name)
          raise AttributeError(name)
  expect: []
- name: the package swaps itself for a lazy module object and lists its names under TYPE_CHECKING. One name leaves
  both:
    pkg/_lazy.py: |
      import importlib
      import types
      class Lazy(types.ModuleType):
          def __init__(self, name, path, table):
              super().__init__(name)
              self.__path__ = path
              self._homes = {item: home for home, items in table.items() for item in items}
          def __getattr__(self, item):
              if item not in self._homes:
                  raise AttributeError(item)
              return getattr(importlib.import_module("." + self._homes[item], self.__name__), item)
    pkg/_ovens.py: |
      def bake(dish, minutes=20):
          return dish
      def grill(dish):
          return dish
  old:
    pkg/__init__.py: |
      import sys
      from typing import TYPE_CHECKING
      from ._lazy import Lazy as _Lazy
      _TABLE = {"_ovens": ["bake", "grill"]}
      if TYPE_CHECKING:
          from ._ovens import bake, grill
      else:
          sys.modules[__name__] = _Lazy(__name__, __path__, _TABLE)
  new:
    pkg/__init__.py: |
      import sys
      from typing import TYPE_CHECKING
      from ._lazy import Lazy as _Lazy
      _TABLE = {"_ovens": ["bake"]}
      if TYPE_CHECKING:
          from ._ovens import bake
      else:
          sys.modules[__name__] = _Lazy(__name__, __path__, _TABLE)
  expect: [removed pkg.grill breaking]
- name: a `__getattr__` hands the names of `__all__` on to a private module
  both:
    pkg/__init__.py: ""
    pkg/_shim.py: |
      from importlib import import_module
      def forward(name, *, home, allowed):
          if name not in allowed:
              raise AttributeError(name)
          return getattr(import_module(f"pkg.{home}"), name)
    pkg/filters.py: |
      from ._shim import forward as _forward
      __all__ = ["blur"]
      def __getattr__(name):
          return _forward(name, home="_filters", allowed=__all__)
  old:
    pkg/_filters.py: |
      def blur(image, radius=1, edge="wrap"):
          return image
  new:
    pkg/_filters.py: |
      def blur(image, radius=1):
          return image
  expect: [parameter-removed pkg.filters.blur(edge) breaking]
- name: short aliases are bound by a loop over a literal dict. One row leaves the dict
  old:
    pkg/__init__.py: |
      def kilometres(miles):
          return miles * 2
      def kilograms(pounds):
          return pounds // 2
      for _short, _long in {"km": "kilometres", "kg": "kilograms"}.items():
          globals()[_short] = globals()[_long]
  new:
    pkg/__init__.py: |
      def kilometres(miles):
          return miles * 2
      def kilograms(pounds):
          return pounds // 2
      for _short, _long in {"km": "kilometres"}.items():
          globals()[_short] = globals()[_long]
  expect: [removed pkg.kg breaking]
- name: a module __getattr__ serves constants from a dict that is local to it. One leaves the dict
  old:
    pkg/__init__.py: |
      def __getattr__(name):
          levels = {"QUIET": 0, "LOUD": 2}
          if name in levels:
              return levels[name]
          raise AttributeError(name)
  new:
    pkg/__init__.py: |
      def __getattr__(name):
          levels = {"QUIET": 0}
          if name in levels:
              return levels[name]
          raise AttributeError(name)
  expect: [removed pkg.LOUD breaking]
- name: a module __getattr__ that answered only to one prefix is deleted, and a class with another name is added
  old:
    pkg/__init__.py: |
      _MODES = {}
      def __getattr__(name):
          if name.startswith("MODE_"):
              name = name[5:]
              if name in _MODES.keys():
                  return _MODES.pop(name)
          raise AttributeError(name)
  new:
    pkg/__init__.py: |
      class Palette:
          pass
  expect: [added pkg.Palette]
- name: a comment mentions exec(. A function is deleted and its name is left behind in __all__
  old:
    pkg/__init__.py: |
      # We never call exec(text) on a template.
      __all__ = ["escape", "render"]
      def render(text):
          return text
      def escape(text):
          return text
  new:
    pkg/__init__.py: |
      # We never call exec(text) on a template.
      __all__ = ["escape", "render"]
      def render(text):
          return text
  expect: [removed pkg.escape breaking]
- name: a function is added while a module with a computed `__all__` gains a stub
  both:
    pkg/__init__.py: |
      from . import _kinds, _maths
      from ._maths import *
      for _name in _kinds.found():
          globals()[_name] = getattr(_kinds, _name)
      __all__ = list(set(_maths.__all__) | set(_kinds.found()) | {"VERSION"})
      VERSION = 1
    pkg/_kinds.py: |
      def found():
          return []
  old:
    pkg/_maths.py: |
      __all__ = ["add"]
      def add(a, b):
          return a + b
  new:
    pkg/_maths.py: |
      __all__ = ["add", "negate"]
      def add(a, b):
          return a + b
      def negate(a):
          return -a
    pkg/__init__.pyi: |
      from ._maths import add, negate
      __all__ = ["VERSION", "add", "negate"]
      VERSION: int
  expect: [added pkg.negate]
- name: a name goes into a table that another distribution's helper installs in the module
  old:
    pkg/__init__.py: |
      def old(): ...
      def new(): ...
  new:
    pkg/__init__.py: |
      import otherlib as _moves
      def new(): ...
      _moves.install(__name__, {"old": new})
  expect: [hidden pkg.old]
- name: a lazy module object may serve a stand-in for any name. What it declares, and its submodules, are still watched
  both:
    pkg/__init__.py: |
      import sys
      from typing import TYPE_CHECKING
      from ._lazy import Lazy as _Lazy, has_gas as _has_gas, scan as _scan
      if TYPE_CHECKING:
          from ._ovens import *
          try:
              _has_gas()
          except ImportError:
              from ._dummies import *
          else:
              from ._grills import Grill
      else:
          sys.modules[__name__] = _Lazy(__name__, __path__, _scan(__file__))
    pkg/_lazy.py: |
      import importlib, types
      from _native import has_gas, scan
      class Lazy(types.ModuleType):
          def __init__(self, name, path, homes):
              super().__init__(name)
              self.__path__, self._homes, self._lacking = path, homes, {}
          def __getattr__(self, name):
              if name in self._lacking:
                  class Placeholder:
                      def __init__(self, *args, **kwargs): ...
                  return Placeholder
              return getattr(importlib.import_module(self._homes[name], self.__name__), name)
    pkg/_dummies.py: |
      class Grill:
          def __init__(self, *args, **kwargs): ...
  old:
    pkg/_ovens.py: "def bake(dish, minutes=20): ..."
    pkg/_grills.py: "class Grill:\n    def __init__(self, size=1): ..."
    pkg/timers.py: "def start(minutes, alarm=True): ..."
  new:
    pkg/_ovens.py: "def bake(dish): ..."
    pkg/_grills.py: "class Grill:\n    def __init__(self): ..."
    pkg/timers.py: "def start(minutes): ..."
  expect:
  - parameter-removed pkg.Grill(size) breaking
  - parameter-removed pkg.bake(minutes) breaking
  - parameter-removed pkg.timers.start(alarm) breaking
- name: a name that was made at run time may still be, by code that source no longer follows
  old:
    pkg/__init__.py: |
      import _native
      for _name in ("Message", *_native.names()):
          globals()[_name] = _native.build(_name)
  new:
    pkg/__init__.py: |
      import _native
      for _name in _native.names():
          globals()[_name] = _native.build(_name)
  expect: [hidden pkg.Message]
- name: a class is served, and a stand-in for it only where a dependency is missing
  both:
    pkg/_core.py: |
      class Client:
          def send(self, data): ...
  old:
    pkg/__init__.py: |
      from ._core import Client
  new:
    pkg/__init__.py: |
      import os as _os
      def __getattr__(name):
          if name != "Client":
              raise AttributeError(name)
          if _os.environ.get("NO_BACKEND"):
              class Missing: ...
              return Missing
          from ._core import Client
          return Client
  expect: []
