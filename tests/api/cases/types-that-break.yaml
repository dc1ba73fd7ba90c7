- name: a literal loses a member
  old:
    pkg/__init__.py: |
      from typing import Literal
      def send(mode: Literal['a', 'b']): ...
  new:
    pkg/__init__.py: |
      from typing import Literal
      def send(mode: Literal['a']): ...
  expect: [type-changed pkg.send(mode) breaking]
- name: an alias of a literal loses a member
  old:
    pkg/__init__.py: |
      from typing import Literal
      Mode = Literal['a', 'b']
  new:
    pkg/__init__.py: |
      from typing import Literal
      Mode = Literal['a']
  expect: [value-changed pkg.Mode breaking]
- name: text is spelled out as a literal
  old:
    pkg/__init__.py: |
      def send(mode: str): ...
  new:
    pkg/__init__.py: |
      from typing import Literal
      def send(mode: Literal['a']): ...
  expect: [type-changed pkg.send(mode)]
- name: a union loses a member
  old:
    pkg/__init__.py: |
      def send(data: str | bytes): ...
  new:
    pkg/__init__.py: |
      def send(data: str): ...
  expect: [type-changed pkg.send(data) breaking]
- name: a result turns from text into an object
  old:
    pkg/__init__.py: |
      class Problem: ...
      def send() -> str | None: ...
  new:
    pkg/__init__.py: |
      class Problem: ...
      def send() -> Problem: ...
  expect: [type-changed pkg.send breaking]
- name: a result becomes a subclass of text
  old:
    pkg/__init__.py: |
      class Name(str): ...
      def send() -> str: ...
  new:
    pkg/__init__.py: |
      class Name(str): ...
      def send() -> Name: ...
  expect: [type-changed pkg.send]
- name: a parameter now takes a protocol
  old:
    pkg/__init__.py: |
      from typing import Protocol
      class Text(Protocol): ...
      def send(data: str): ...
  new:
    pkg/__init__.py: |
      from typing import Protocol
      class Text(Protocol): ...
      def send(data: Text): ...
  expect: [type-changed pkg.send(data)]
- name: a result may now be None
  old:
    pkg/__init__.py: |
      def send() -> str: ...
  new:
    pkg/__init__.py: |
      def send() -> str | None: ...
  expect: [type-changed pkg.send]
- name: a new overload stands beside the old signature
  old:
    pkg/__init__.py: |
      def send(data: str) -> str: ...
  new:
    pkg/__init__.py: |
      from typing import overload
      @overload
      def send(data: str) -> str: ...
      @overload
      def send(data: bytes) -> bytes: ...
      def send(data: str | bytes) -> str | bytes: ...
  expect: []
- name: a star import from typing hides no removal
  old:
    pkg/__init__.py: |
      def send(): ...
  new:
    pkg/__init__.py: |
      from typing import *
  expect: [removed pkg.send breaking]
- name: a type variable from a star import of typing is not public
  old:
    pkg/__init__.py: |
      from typing import *
      T = TypeVar('T')
  new:
    pkg/__init__.py: |
      from typing import *
  expect: []
- name: a ParamSpec becomes a type variable
  old:
    pkg/__init__.py: |
      from typing import Generic, ParamSpec, TypeVar
      P = ParamSpec("P")
      class Task(Generic[P]): ...
  new:
    pkg/__init__.py: |
      from typing import Generic, ParamSpec, TypeVar
      P = TypeVar("P")
      class Task(Generic[P]): ...
  expect: [type-changed pkg.Task breaking]
- name: star args had the type of their tuple by mistake
  old:
    pkg/__init__.py: |
      def delete(*keys: list): ...
  new:
    pkg/__init__.py: |
      def delete(*keys: str): ...
  expect: [type-changed pkg.delete(keys)]
