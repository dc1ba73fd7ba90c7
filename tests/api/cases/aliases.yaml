- name: a function is now bound by assignment to a private function with the same signature
  old:
    pkg/__init__.py: |
      def scale(value, factor=2):
          return value * factor
  new:
    pkg/__init__.py: |
      def _scale(value, factor=2):
          return value * factor
      scale = _scale
  expect: []
- name: a method alias follows its method
  old:
    pkg/__init__.py: |
      class Frame:
          def aggregate(self, func, axis=0): ...
          agg = aggregate
  new:
    pkg/__init__.py: |
      class Frame:
          def aggregate(self, func): ...
          agg = aggregate
  expect: [parameter-removed pkg.Frame.aggregate(axis) breaking]
- name: a forwarding method becomes an alias
  old:
    pkg/__init__.py: |
      class Frame:
          def aggregate(self, func): ...
          def agg(self, func):
              return self.aggregate(func)
  new:
    pkg/__init__.py: |
      class Frame:
          def aggregate(self, func): ...
          agg = aggregate
  expect: []
- name: a method alias is removed
  old:
    pkg/__init__.py: |
      class Frame:
          def aggregate(self, func): ...
          agg = aggregate
  new:
    pkg/__init__.py: |
      class Frame:
          def aggregate(self, func): ...
  expect: [removed pkg.Frame.agg breaking]
- name: a class is renamed and keeps its old name
  old:
    pkg/__init__.py: |
      class Old:
          def run(self): ...
  new:
    pkg/__init__.py: |
      class Newer:
          def run(self): ...
      Old = Newer
  expect: [added pkg.Newer]
- name: a function is renamed and keeps its old name
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      def load_file(path): ...
      load = load_file
  expect: [added pkg.load_file]
- name: an alias keeps what the name meant at the time
  old:
    pkg/__init__.py: |
      def _load(path): ...
      load = _load
      def _load(file): ...
  new:
    pkg/__init__.py: |
      def _load(path): ...
      load = _load
      def _load(file, mode): ...
  expect: []
- name: a loop variable is renamed
  old:
    pkg/__init__.py: |
      _TABLE = {}
      for key in ("a", "b"):
          _TABLE[key] = 1
  new:
    pkg/__init__.py: |
      _TABLE = {}
      for name in ("a", "b"):
          _TABLE[name] = 1
  expect: []
- name: a with variable is renamed
  old:
    pkg/__init__.py: |
      with open(__file__) as f:
          _TEXT = f.read()
  new:
    pkg/__init__.py: |
      with open(__file__) as file:
          _TEXT = file.read()
  expect: []
- name: a method is assigned from a private function
  old:
    pkg/__init__.py: |
      class Reader:
          def read(self, size=-1): ...
  new:
    pkg/__init__.py: |
      def _read(self, size=-1): ...
      class Reader:
          read = _read
  expect: []
- name: a method is borrowed from another class
  old:
    pkg/__init__.py: |
      class _Base:
          def read(self, size=-1): ...
      class Reader:
          def read(self, size=-1): ...
  new:
    pkg/__init__.py: |
      class _Base:
          def read(self, size=-1): ...
      class Reader:
          read = _Base.read
  expect: []
- name: a class alias is retargeted
  old:
    pkg/__init__.py: |
      class _A:
          def run(self): ...
          def stop(self): ...
      class _B:
          def run(self): ...
      Runner = _A
  new:
    pkg/__init__.py: |
      class _A:
          def run(self): ...
          def stop(self): ...
      class _B:
          def run(self): ...
      Runner = _B
  expect: [removed pkg.Runner.stop breaking]
- name: a function is rebound to its decorated self
  old:
    pkg/__init__.py: |
      import functools
      def load(path): ...
      load = functools.cache(load)
  new:
    pkg/__init__.py: |
      import functools
      def load(path, mode): ...
      load = functools.cache(load)
  expect: [parameter-added pkg.load(mode) breaking]
- name: an alias is wrapped in cast
  old:
    pkg/__init__.py: |
      def _load(path): ...
      load = _load
  new:
    pkg/__init__.py: |
      from typing import Any, cast
      def _load(path): ...
      load = cast(Any, _load)
  expect: []
