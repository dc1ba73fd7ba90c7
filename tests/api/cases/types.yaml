- name: optional, Union, List and quoted annotations are rewritten in the newer spelling
  old:
    pkg/__init__.py: |
      from typing import List, Optional, Union
      def pick(items: List[str], limit: Optional[int] = None) -> "Union[str, bytes]":
          return items[0]
  new:
    pkg/__init__.py: |
      from __future__ import annotations
      def pick(items: list[str], limit: int | None = None) -> str | bytes:
          return items[0]
  expect: []
- name: a parameter's annotation changes to an unrelated type
  old:
    pkg/__init__.py: |
      def digest(data: str) -> int:
          return len(data)
  new:
    pkg/__init__.py: |
      def digest(data: bytes) -> int:
          return len(data)
  expect: [type-changed pkg.digest(data) breaking]
- name: a union is reordered
  old:
    pkg/__init__.py: |
      def load(path: str | bytes | None): ...
  new:
    pkg/__init__.py: |
      def load(path: None | bytes | str): ...
  expect: []
- name: a nested union is flattened
  old:
    pkg/__init__.py: |
      from typing import Optional, Union
      def load(path: Optional[Union[str, bytes]]): ...
  new:
    pkg/__init__.py: |
      from typing import Optional, Union
      def load(path: Union[str, bytes, None]): ...
  expect: []
- name: typing gives way to collections abc
  old:
    pkg/__init__.py: |
      from typing import Callable, Iterable, Mapping
      def run(task: Callable[[int], str], items: Iterable[int]) -> Mapping[str, int]: ...
  new:
    pkg/__init__.py: |
      from collections.abc import Callable, Iterable, Mapping
      def run(task: Callable[[int], str], items: Iterable[int]) -> Mapping[str, int]: ...
  expect: []
- name: typing_extensions gives way to typing
  old:
    pkg/__init__.py: |
      from typing_extensions import Literal, Self
      class File:
          def open(self, mode: Literal["r"]) -> Self: ...
  new:
    pkg/__init__.py: |
      from typing import Literal, Self
      class File:
          def open(self, mode: Literal["r"]) -> Self: ...
  expect: []
- name: literals are merged
  old:
    pkg/__init__.py: |
      from typing import Literal
      def open(mode: Literal["r"] | Literal["w"]): ...
  new:
    pkg/__init__.py: |
      from typing import Literal
      def open(mode: Literal["w", "r"]): ...
  expect: []
- name: a literal gains a choice
  old:
    pkg/__init__.py: |
      from typing import Literal
      def open(mode: Literal["r"]): ...
  new:
    pkg/__init__.py: |
      from typing import Literal
      def open(mode: Literal["r", "w"]): ...
  expect: [type-changed pkg.open(mode)]
- name: an implicit Optional is spelled out
  old:
    pkg/__init__.py: |
      def load(path: str = None): ...
  new:
    pkg/__init__.py: |
      def load(path: str | None = None): ...
  expect: []
- name: annotations are dropped
  old:
    pkg/__init__.py: |
      def load(path: str) -> bytes: ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: []
- name: a return type changes
  old:
    pkg/__init__.py: |
      def load(path) -> bytes: ...
  new:
    pkg/__init__.py: |
      def load(path) -> bytes | None: ...
  expect: [type-changed pkg.load]
- name: an attribute type changes
  old:
    pkg/__init__.py: |
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      class Job:
          name: bytes
  expect: [type-changed pkg.Job.name breaking]
- name: a property type changes
  old:
    pkg/__init__.py: |
      class Job:
          @property
          def size(self) -> int: ...
  new:
    pkg/__init__.py: |
      class Job:
          @property
          def size(self) -> float: ...
  expect: [type-changed pkg.Job.size]
- name: the item type of a list changes
  old:
    pkg/__init__.py: |
      def load(paths: list[str]): ...
  new:
    pkg/__init__.py: |
      def load(paths: list[int]): ...
  expect: [type-changed pkg.load(paths) breaking]
- name: Annotated metadata is added
  old:
    pkg/__init__.py: |
      def load(path: str): ...
  new:
    pkg/__init__.py: |
      from typing import Annotated
      def load(path: Annotated[str, "where to read"]): ...
  expect: []
- name: a forward reference inside a generic is unquoted
  old:
    pkg/__init__.py: |
      class Node:
          def children(self) -> list["Node"]: ...
  new:
    pkg/__init__.py: |
      from __future__ import annotations
      class Node:
          def children(self) -> list[Node]: ...
  expect: []
- name: a constructor gains a None return
  old:
    pkg/__init__.py: |
      class Job:
          def __init__(self, name): ...
  new:
    pkg/__init__.py: |
      class Job:
          def __init__(self, name) -> None: ...
  expect: []
- name: Text becomes str
  old:
    pkg/__init__.py: |
      from typing import Text
      def load(path: Text): ...
  new:
    pkg/__init__.py: |
      def load(path: str): ...
  expect: []
- name: Type becomes type
  old:
    pkg/__init__.py: |
      from typing import Type, FrozenSet, DefaultDict
      def load(a: Type[int], b: FrozenSet[int], c: DefaultDict[str, int]): ...
  new:
    pkg/__init__.py: |
      import collections
      def load(a: type[int], b: frozenset[int], c: collections.defaultdict[str, int]): ...
  expect: []
- name: a pattern type comes from re
  old:
    pkg/__init__.py: |
      from typing import Pattern
      def find(pattern: Pattern[str]): ...
  new:
    pkg/__init__.py: |
      import re
      def find(pattern: re.Pattern[str]): ...
  expect: []
- name: a context manager type comes from contextlib
  old:
    pkg/__init__.py: |
      from typing import ContextManager
      def opened() -> ContextManager[int]: ...
  new:
    pkg/__init__.py: |
      from contextlib import AbstractContextManager
      def opened() -> AbstractContextManager[int]: ...
  expect: []
- name: NoReturn becomes Never
  old:
    pkg/__init__.py: |
      import typing
      def fail() -> typing.NoReturn: ...
  new:
    pkg/__init__.py: |
      import typing
      def fail() -> typing.Never: ...
  expect: []
- name: Literal None is None
  old:
    pkg/__init__.py: |
      from typing import Literal
      def open(mode: Literal["r", None]): ...
  new:
    pkg/__init__.py: |
      from typing import Literal
      def open(mode: Literal["r"] | None): ...
  expect: []
- name: a tuple becomes variadic
  old:
    pkg/__init__.py: |
      def size() -> tuple[int]: ...
  new:
    pkg/__init__.py: |
      def size() -> tuple[int, ...]: ...
  expect: [type-changed pkg.size]
- name: a callable takes another argument
  old:
    pkg/__init__.py: |
      from collections.abc import Callable
      def run(task: Callable[[int], None]): ...
  new:
    pkg/__init__.py: |
      from collections.abc import Callable
      def run(task: Callable[[int, str], None]): ...
  expect: [type-changed pkg.run(task)]
- name: a type becomes Any
  old:
    pkg/__init__.py: |
      from typing import Any
      def run(task: int): ...
  new:
    pkg/__init__.py: |
      from typing import Any
      def run(task: Any): ...
  expect: [type-changed pkg.run(task)]
- name: the type of star args changes
  old:
    pkg/__init__.py: |
      def load(*paths: str): ...
  new:
    pkg/__init__.py: |
      def load(*paths: bytes): ...
  expect: [type-changed pkg.load(paths) breaking]
- name: an instance attribute's type changes
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size: int = 4
  new:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size: float = 4
  expect: [type-changed pkg.Pool.size]
- name: ClassVar is wrapped around a type
  old:
    pkg/__init__.py: |
      class Pool:
          size: int = 4
  new:
    pkg/__init__.py: |
      from typing import ClassVar
      class Pool:
          size: ClassVar[int] = 4
  expect: []
- name: the typing specification makes `type[A] | type[B]` and `type[A | B]` the same type
  old:
    pkg/__init__.py: |
      def build(kind: type[int] | type[str]):
          pass
  new:
    pkg/__init__.py: |
      def build(kind: type[int | str]):
          pass
  expect: []
- name: a context manager gives the same as an `Iterator` and as a `Generator`
  old:
    pkg/__init__.py: |
      from collections.abc import Iterator
      from contextlib import contextmanager
      @contextmanager
      def paused() -> Iterator[int]:
          yield 1
  new:
    pkg/__init__.py: |
      from collections.abc import Generator
      from contextlib import contextmanager
      @contextmanager
      def paused() -> Generator[int]:
          yield 1
  expect: []
- name: a second type parameter breaks `Box[int]`
  old:
    pkg/__init__.py: |
      from typing import Generic
      from typing_extensions import TypeVar
      K = TypeVar("K")
      V = TypeVar("V")
      D = TypeVar("D", default=int)
      class Box(Generic[K]): ...
  new:
    pkg/__init__.py: |
      from typing import Generic
      from typing_extensions import TypeVar
      K = TypeVar("K")
      V = TypeVar("V")
      D = TypeVar("D", default=int)
      class Box(Generic[K, V]): ...
  expect: [type-changed pkg.Box breaking]
- name: a type parameter with a default breaks nothing
  old:
    pkg/__init__.py: |
      from typing import Generic
      from typing_extensions import TypeVar
      K = TypeVar("K")
      V = TypeVar("V")
      D = TypeVar("D", default=int)
      class Box(Generic[K]): ...
  new:
    pkg/__init__.py: |
      from typing import Generic
      from typing_extensions import TypeVar
      K = TypeVar("K")
      V = TypeVar("V")
      D = TypeVar("D", default=int)
      class Box(Generic[K, D]): ...
  expect: [type-changed pkg.Box]
- name: a type parameter is renamed
  old:
    pkg/__init__.py: |
      from typing import Generic
      from typing_extensions import TypeVar
      K = TypeVar("K")
      V = TypeVar("V")
      D = TypeVar("D", default=int)
      class Box(Generic[K]): ...
  new:
    pkg/__init__.py: |
      from typing import Generic
      from typing_extensions import TypeVar
      K = TypeVar("K")
      V = TypeVar("V")
      D = TypeVar("D", default=int)
      class Box(Generic[V]): ...
  expect: []
- name: a bare generic gets its first type argument
  old:
    pkg/__init__.py: |
      def load(rows: list) -> dict: ...
  new:
    pkg/__init__.py: |
      def load(rows: list[int]) -> dict[str, int]: ...
  expect: []
