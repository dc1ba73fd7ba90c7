- name: names that never exist after import, one deleted with del and one under a __main__ guard, go away
  old:
    pkg/__init__.py: |
      seed = 3
      _TABLE = [seed]
      del seed
      def scale(value, factor=2):
          return value * factor
      if __name__ == "__main__":
          demo = scale(2)
          print(demo)
  new:
    pkg/__init__.py: |
      _TABLE = [3]
      def scale(value, factor=2):
          return value * factor
  expect: []
- name: an alias for type checkers is added
  both:
    pkg/_io.py: |
      class Reader: ...
  old:
    pkg/__init__.py: import typing as t
  new:
    pkg/__init__.py: |
      import typing as t
      if t.TYPE_CHECKING:
          Pair = tuple[int, int]
          from ._io import Reader
  expect: []
- name: the run-time side of TYPE_CHECKING changes
  old:
    pkg/__init__.py: |
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          pass
      else:
          def load(path): ...
  new:
    pkg/__init__.py: |
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          pass
      else:
          def load(path, mode): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: TYPE_CHECKING is spelled as a local constant
  old:
    pkg/__init__.py: |
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          from os import PathLike
      def load(path): ...
  new:
    pkg/__init__.py: |
      TYPE_CHECKING = False
      if TYPE_CHECKING:
          from os import PathLike
      def load(path): ...
  expect: []
- name: a main block written backwards is added
  old:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/__init__.py: |
      if "__main__" == __name__:
          result = 1
      def load(path): ...
  expect: []
- name: a function in the else of a main guard changes
  old:
    pkg/__init__.py: |
      if __name__ == "__main__":
          pass
      else:
          def load(path): ...
  new:
    pkg/__init__.py: |
      if __name__ == "__main__":
          pass
      else:
          def load(path, mode): ...
  expect: [parameter-added pkg.load(mode) breaking]
- name: a method for type checkers only is added
  old:
    pkg/__init__.py: |
      from typing import TYPE_CHECKING
      class Model:
          def fit(self): ...
  new:
    pkg/__init__.py: |
      from typing import TYPE_CHECKING
      class Model:
          def fit(self): ...
          if TYPE_CHECKING:
              def predict(self): ...
  expect: []
- name: a module raises an error on every import
  both:
    pkg/__init__.py: ""
  old:
    pkg/legacy.py: |
      def load(path): ...
  new:
    pkg/legacy.py: |
      def load(path): ...
      raise ImportError("pkg.legacy is gone")
  expect: [removed pkg.legacy.load breaking]
- name: a module raises an error on import only on other platforms
  both:
    pkg/__init__.py: ""
  old:
    pkg/windows.py: |
      def load(path): ...
  new:
    pkg/windows.py: |
      import sys
      if sys.platform != "win32":
          raise ImportError("needs Windows")
      def load(path): ...
  expect: []
