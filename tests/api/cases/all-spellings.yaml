- name: a function exported through a sum of submodule __all__ lists loses a parameter
  both:
    pkg/__init__.py: |
      from . import _a, _b
      from ._a import *
      from ._b import *
      __all__ = [*_a.__all__]
      __all__ += _b.__all__
    pkg/_a.py: |
      __all__ = ["scale"]
      def scale(value, factor=2):
          return value * factor
  old:
    pkg/_b.py: |
      __all__ = ["shift"]
      def shift(value, by=1):
          return value + by
  new:
    pkg/_b.py: |
      __all__ = ["shift"]
      def shift(value):
          return value + 1
  expect: [parameter-removed pkg.shift(by) breaking]
- name: a function exported with __all__.append is deleted
  old:
    pkg/__init__.py: |
      __all__ = ["scale"]
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
      __all__.append("shift")
  new:
    pkg/__init__.py: |
      __all__ = ["scale"]
      def scale(value, factor=2):
          return value * factor
  expect: [removed pkg.shift breaking]
- name: a function that a decorator adds to __all__ is deleted
  old:
    pkg/__init__.py: |
      __all__ = ["scale"]
      def _public(obj):
          __all__.append(obj.__name__)
          return obj
      def scale(value, factor=2):
          return value * factor
      @_public
      def shift(value, by=1):
          return value + by
  new:
    pkg/__init__.py: |
      __all__ = ["scale"]
      def _public(obj):
          __all__.append(obj.__name__)
          return obj
      def scale(value, factor=2):
          return value * factor
  expect: [removed pkg.shift breaking]
- name: an __all__ built from __name__ attributes loses an entry
  old:
    pkg/__init__.py: |
      from ._ops import scale, shift
      __all__ = [scale.__name__, shift.__name__]
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/__init__.py: |
      from ._ops import scale
      __all__ = [scale.__name__]
    pkg/_ops.py: |
      def scale(value, factor=2):
          return value * factor
  expect: [removed pkg.shift breaking]
- name: all respelled as a tuple
  old:
    pkg/__init__.py: |
      __all__ = ["load", "dump"]
      def load(path): ...
      def dump(path): ...
      def other(): ...
  new:
    pkg/__init__.py: |
      __all__ = ("dump", "load")
      def load(path): ...
      def dump(path): ...
      def other(): ...
  expect: []
- name: all respelled as a split string
  old:
    pkg/__init__.py: |
      __all__ = ["load", "dump"]
      def load(path): ...
      def dump(path): ...
      def other(): ...
  new:
    pkg/__init__.py: |
      __all__ = "load dump".split()
      def load(path): ...
      def dump(path): ...
      def other(): ...
  expect: []
- name: all annotated and sorted
  old:
    pkg/__init__.py: |
      __all__ = ["load", "dump"]
      def load(path): ...
      def dump(path): ...
      def other(): ...
  new:
    pkg/__init__.py: |
      __all__: list[str] = sorted({"load"} | {"dump"})
      def load(path): ...
      def dump(path): ...
      def other(): ...
  expect: []
- name: all extended with a list
  old:
    pkg/__init__.py: |
      __all__ = ["load", "dump"]
      def load(path): ...
      def dump(path): ...
      def other(): ...
  new:
    pkg/__init__.py: |
      __all__ = ["load"]
      __all__.extend(["dump"])
      def load(path): ...
      def dump(path): ...
      def other(): ...
  expect: []
- name: all loses a name through remove
  old:
    pkg/__init__.py: |
      __all__ = ["load", "dump"]
      def load(path): ...
      def dump(path): ...
  new:
    pkg/__init__.py: |
      __all__ = ["load", "dump"]
      __all__.remove("dump")
      def load(path): ...
      def dump(path): ...
  expect: [removed pkg.dump breaking]
- name: all computed from dir
  old:
    pkg/__init__.py: |
      def load(path): ...
      def dump(path): ...
      __all__ = [name for name in dir() if not name.startswith("_")]
  new:
    pkg/__init__.py: |
      def load(path): ...
      __all__ = [name for name in dir() if not name.startswith("_")]
  expect: [removed pkg.dump breaking]
- name: all computed from globals
  both:
    pkg/_io.py: |
      def load(path): ...
      def dump(path): ...
  old:
    pkg/__init__.py: |
      from ._io import load, dump
      __all__ = ["load", "dump"]
  new:
    pkg/__init__.py: |
      from ._io import load, dump
      __all__ = [name for name in globals() if not name.startswith("_")]
  expect: []
- name: all imported from the private module
  both:
    pkg/_io.py: |
      __all__ = ["load"]
      def load(path): ...
  old:
    pkg/__init__.py: |
      from ._io import *
      __all__ = ["load"]
      def other(): ...
  new:
    pkg/__init__.py: |
      from ._io import *
      from ._io import __all__
      def other(): ...
  expect: []
- name: all summed from renamed imports
  both:
    pkg/__init__.py: |
      from ._io import *
      from ._io import __all__ as _io_all
      __all__ = ["own"] + list(_io_all)
      def own(): ...
  old:
    pkg/_io.py: |
      __all__ = ["load", "dump"]
      def load(path): ...
      def dump(path): ...
  new:
    pkg/_io.py: |
      __all__ = ["load"]
      def load(path): ...
  expect: [removed pkg.dump breaking]
- name: all copied from a submodule
  both:
    pkg/_io.py: |
      __all__ = ["load"]
      def load(path): ...
  old:
    pkg/__init__.py: |
      from . import _io
      from ._io import *
      __all__ = ["load"]
      def other(): ...
  new:
    pkg/__init__.py: |
      from . import _io
      from ._io import *
      __all__ = _io.__all__.copy()
      def other(): ...
  expect: []
- name: all built from the keys of a table
  old:
    pkg/__init__.py: |
      def load(path): ...
      def other(): ...
      _TABLE = {"load": load}
      __all__ = ["load"]
  new:
    pkg/__init__.py: |
      def load(path): ...
      def other(): ...
      _TABLE = {"load": load}
      __all__ = list(_TABLE)
  expect: []
- name: all extended in a loop
  old:
    pkg/__init__.py: |
      __all__ = ["load", "dump"]
      def load(path): ...
      def dump(path): ...
      def other(): ...
  new:
    pkg/__init__.py: |
      __all__ = []
      for _name in ("load", "dump"):
          __all__.append(_name)
      def load(path): ...
      def dump(path): ...
      def other(): ...
  expect: []
- name: all extended on another platform only
  old:
    pkg/__init__.py: |
      import sys
      __all__ = ["load"]
      def load(path): ...
  new:
    pkg/__init__.py: |
      import sys
      __all__ = ["load"]
      def load(path): ...
      if sys.platform == "win32":
          def registry(): ...
          __all__ += ["registry"]
  expect: [added pkg.registry]
- name: all extended after an optional import
  both:
    pkg/__init__.py: |
      __all__ = []
      try:
          from ._fast import load
      except ImportError:
          pass
      else:
          __all__.append("load")
  old:
    pkg/_fast.py: |
      def load(path, mode="r"): ...
  new:
    pkg/_fast.py: |
      def load(path): ...
  expect: [parameter-removed pkg.load(mode) breaking]
- name: all does not hide a submodule
  both:
    pkg/__init__.py: __all__ = []
  old:
    pkg/io.py: |
      def load(path, mode="r"): ...
  new:
    pkg/io.py: |
      def load(path): ...
  expect: [parameter-removed pkg.io.load(mode) breaking]
- name: all is filtered by a comprehension
  old:
    pkg/__init__.py: |
      _NAMES = ["load", "other"]
      __all__ = ["load"]
      def load(path): ...
      def other(): ...
  new:
    pkg/__init__.py: |
      _NAMES = ["load", "other"]
      __all__ = [name for name in _NAMES if name != "other"]
      def load(path): ...
      def other(): ...
  expect: []
- name: all is filled by a decorator from another module
  both:
    pkg/_export.py: |
      import sys
      def export(function):
          sys.modules[function.__module__].__all__.append(function.__name__)
          return function
  old:
    pkg/__init__.py: |
      from ._export import export
      __all__ = ["load"]
      def load(path): ...
      @export
      def dump(path): ...
  new:
    pkg/__init__.py: |
      from ._export import export
      __all__ = ["load"]
      def load(path): ...
      @export
      def dump(path, mode): ...
  expect: [parameter-added pkg.dump(mode) breaking]
