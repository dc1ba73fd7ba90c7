- name: a generated function, declared only by overloads in the stub, is deleted
  old:
    pkg/__init__.py: |
      def _scale(value, factor=2):
          return value * factor
      def _shift(value):
          return value
      globals().update(scale=_scale, shift=_shift)
    pkg/__init__.pyi: |
      from typing import overload
      def scale(value, factor=...): ...
      @overload
      def shift(value: int) -> int: ...
      @overload
      def shift(value: str) -> str: ...
  new:
    pkg/__init__.py: |
      def _scale(value, factor=2):
          return value * factor
      globals().update(scale=_scale)
    pkg/__init__.pyi: |
      def scale(value, factor=...): ...
  expect: [removed pkg.shift breaking]
- name: only a function body changes in a package whose stub gives overloads for a function imported from elsewhere
  both:
    pkg/__init__.pyi: |
      from typing import LiteralString, overload
      __all__ = ["dedent", "scale"]
      @overload
      def dedent(text: LiteralString) -> LiteralString: ...
      @overload
      def dedent(text: str) -> str: ...
      def scale(value, factor=2): ...
  old:
    pkg/__init__.py: |
      from textwrap import dedent
      __all__ = ["dedent", "scale"]
      def scale(value, factor=2):
          return value * factor
  new:
    pkg/__init__.py: |
      from textwrap import dedent
      __all__ = ["dedent", "scale"]
      def scale(value, factor=2):
          return factor * value
  expect: []
- name: a generated function described by a stub loses a default
  old:
    pkg/__init__.py: |
      def _scale(value, factor=2):
          return value * factor
      globals().update(scale=_scale)
    pkg/__init__.pyi: |
      def scale(value, factor=2): ...
  new:
    pkg/__init__.py: |
      def _scale(value, factor):
          return value * factor
      globals().update(scale=_scale)
    pkg/__init__.pyi: |
      def scale(value, factor): ...
  expect: [parameter-required pkg.scale(factor) breaking]
- name: a stub file is added beside unannotated code
  both:
    pkg/__init__.py: |
      def load(path, mode="r"): ...
  new:
    pkg/__init__.pyi: |
      def load(path: str, mode: str = ...) -> bytes: ...
  expect: []
- name: annotations move from the stub into the code
  old:
    pkg/__init__.py: |
      def load(path, mode="r"): ...
    pkg/__init__.pyi: |
      def load(path: str, mode: str = ...) -> bytes: ...
  new:
    pkg/__init__.py: |
      def load(path: str, mode: str = "r") -> bytes: ...
  expect: []
- name: a type changes in the stub
  both:
    pkg/__init__.py: |
      def load(path): ...
  old:
    pkg/__init__.pyi: |
      def load(path: str) -> bytes: ...
  new:
    pkg/__init__.pyi: |
      def load(path: int) -> bytes: ...
  expect: [type-changed pkg.load(path) breaking]
- name: the code changes and its stub is forgotten
  both:
    pkg/__init__.pyi: |
      def load(path: str, mode: str = ...) -> bytes: ...
  old:
    pkg/__init__.py: |
      def load(path, mode="r"): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: [parameter-removed pkg.load(mode) breaking]
- name: a default changes behind an ellipsis in the stub
  both:
    pkg/__init__.pyi: |
      def load(path: str, mode: str = ...) -> bytes: ...
  old:
    pkg/__init__.py: |
      def load(path, mode="r"): ...
  new:
    pkg/__init__.py: |
      def load(path, mode="rb"): ...
  expect: [default-changed pkg.load(mode)]
- name: the stub of a compiled module loses a parameter
  both:
    pkg/__init__.py: from ._native import load
    pkg/_native.cpython-311-x86_64-linux-gnu.so: binary
  old:
    pkg/_native.pyi: |
      def load(path: str, mode: str = ...) -> bytes: ...
  new:
    pkg/_native.pyi: |
      def load(path: str) -> bytes: ...
  expect: [parameter-removed pkg.load(mode) breaking]
- name: the stub of a compiled module spells out a default
  both:
    pkg/__init__.py: from ._native import load
  old:
    pkg/_native.pyi: |
      def load(path: str, mode: str = ...) -> bytes: ...
  new:
    pkg/_native.pyi: |
      def load(path: str, mode: str = "r") -> bytes: ...
  expect: []
- name: a function is rewritten in compiled code without a stub
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: from ._native import load
    pkg/_native.cpython-311-x86_64-linux-gnu.so: binary
  expect: [hidden pkg.load]
- name: a class is rewritten in compiled code without a stub
  old:
    pkg/__init__.py: |
      class Reader:
          def read(self): ...
  new:
    pkg/__init__.py: from ._native import Reader
    pkg/_native.pyx: |
      cdef class Reader: pass
  expect: [hidden pkg.Reader]
- name: functions move behind a star import of compiled code
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: from ._native import *
    pkg/_native.abi3.so: binary
  expect: [hidden pkg.load]
- name: a public compiled module is removed
  both:
    pkg/__init__.py: ''
  old:
    pkg/fast.cpython-311-x86_64-linux-gnu.so: binary
  expect: [removed pkg.fast breaking]
- name: a public module becomes compiled
  both:
    pkg/__init__.py: ''
  old:
    pkg/fast.py: |
      def load(path): ...
  new:
    pkg/fast.abi3.so: binary
  expect: [hidden pkg.fast]
- name: overloads of a compiled function gain a keyword
  both:
    pkg/__init__.py: from ._native import load
  old:
    pkg/_native.pyi: |
      from typing import overload
      @overload
      def load(path: str) -> str: ...
      @overload
      def load(path: bytes) -> bytes: ...
  new:
    pkg/_native.pyi: |
      from typing import overload
      @overload
      def load(path: str, *, strict: bool = ...) -> str: ...
      @overload
      def load(path: bytes, *, strict: bool = ...) -> bytes: ...
  expect: [parameter-added pkg.load(strict)]
- name: overloads of a compiled function are reordered
  both:
    pkg/__init__.py: from ._native import load
  old:
    pkg/_native.pyi: |
      from typing import overload
      @overload
      def load(path: str) -> str: ...
      @overload
      def load(path: bytes) -> bytes: ...
  new:
    pkg/_native.pyi: |
      from typing import overload
      @overload
      def load(path: bytes) -> bytes: ...
      @overload
      def load(path: str) -> str: ...
  expect: []
- name: a class for type checkers only joins a stub
  both:
    pkg/__init__.py: |
      def load(path): ...
  old:
    pkg/__init__.pyi: |
      from typing import Protocol, type_check_only
      def load(path): ...
  new:
    pkg/__init__.pyi: |
      from typing import Protocol, type_check_only
      @type_check_only
      class Readable(Protocol): ...
      def load(path): ...
  expect: []
- name: double underscores in a stub become a slash
  both:
    pkg/__init__.py: from ._native import load
  old:
    pkg/_native.pyi: |
      def load(__path: str) -> bytes: ...
  new:
    pkg/_native.pyi: |
      def load(path: str, /) -> bytes: ...
  expect: []
- name: a stub-only public module changes
  both:
    pkg/__init__.py: ''
  old:
    pkg/fast.pyi: |
      class Reader:
          def __init__(self, path: str) -> None: ...
  new:
    pkg/fast.pyi: |
      class Reader:
          def __init__(self, path: str, mode: str) -> None: ...
  expect: [parameter-added pkg.fast.Reader(mode) breaking]
- name: a stub leaves out a function that the code has
  both:
    pkg/__init__.py: |
      def load(path): ...
      def dump(path): ...
  new:
    pkg/__init__.pyi: |
      def load(path: str): ...
  expect: []
- name: a stale stub keeps a deleted function
  both:
    pkg/__init__.pyi: |
      def load(path: str): ...
      def dump(path: str): ...
  old:
    pkg/__init__.py: |
      def load(path): ...
      def dump(path): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: [removed pkg.dump breaking]
- name: a method's type changes in the stub
  both:
    pkg/__init__.py: |
      class Reader:
          def read(self): ...
  old:
    pkg/__init__.pyi: |
      class Reader:
          def read(self) -> str: ...
  new:
    pkg/__init__.pyi: |
      class Reader:
          def read(self) -> bytes: ...
  expect: [type-changed pkg.Reader.read breaking]
- name: a compiled module goes, and a folder of its name stays
  both:
    pkg/__init__.py: ''
    pkg/fast/part.pyx: ''
  old:
    pkg/fast.pyx: include "fast/part.pyx"
  expect: [hidden pkg.fast]
- name: a stub that only declares `__all__` does not say what is in the computed one
  both:
    pkg/__init__.py: |
      import _native
      from ._core import add
      __all__ = list(_native.names())
    pkg/__init__.pyi: "__all__: list[str]"
  old:
    pkg/_core.py: "def add(a, b, out=None): ..."
  new:
    pkg/_core.py: "def add(a, b): ..."
  expect: [parameter-removed pkg.add(out) breaking]
- name: a stub comes to declare a compiled function by a protocol
  both:
    pkg/__init__.py: "from ._fast import zeros"
  old:
    pkg/_fast.pyi: "def zeros(shape, order='C'): ..."
  new:
    pkg/_fast.pyi: |
      from typing import Final, Protocol
      class _Constructor(Protocol):
          def __call__(self, shape): ...
      zeros: Final[_Constructor] = ...
  expect: [parameter-removed pkg.zeros(order) breaking]
