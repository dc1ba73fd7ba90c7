- name: a function that only Windows has needs more
  old:
    pkg/__init__.py: |
      import sys
      if sys.platform == 'win32':
          def open_pipe(name): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.platform == 'win32':
          def open_pipe(name, mode): ...
  expect: [parameter-added pkg.open_pipe(mode) breaking]
- name: it comes through a star import
  both:
    pkg/__init__.py: |
      from ._core import *
  old:
    pkg/_core.py: |
      import sys
      if sys.platform == 'win32':
          def open_pipe(name): ...
  new:
    pkg/_core.py: ''
  expect: [removed pkg.open_pipe breaking]
- name: a module that only Windows imports changes
  both:
    pkg/__init__.py: |
      from ._compat import WINDOWS as _WINDOWS
      if _WINDOWS:
          from ._win import *
    pkg/_compat.py: |
      import sys
      WINDOWS = sys.platform.startswith('win')
  old:
    pkg/_win.py: |
      def beep(pitch): ...
  new:
    pkg/_win.py: |
      def beep(): ...
  expect: [parameter-removed pkg.beep(pitch) breaking]
- name: a class that only Windows has changes, and so does its base
  old:
    pkg/__init__.py: |
      import os
      class Base:
          def close(self, wait): ...
      if os.name == 'nt':
          class Pipe(Base):
              def read(self, size): ...
  new:
    pkg/__init__.py: |
      import os
      class Base:
          def close(self): ...
      if os.name == 'nt':
          class Pipe(Base):
              def read(self): ...
  expect: [parameter-removed pkg.Base.close(wait) breaking, parameter-removed pkg.Pipe.read(size) breaking]
- name: a function is no longer there on Linux
  old:
    pkg/__init__.py: |
      def open_pipe(name): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.platform == 'win32':
          def open_pipe(name): ...
  expect: [removed pkg.open_pipe breaking]
- name: a function is now there on every platform
  old:
    pkg/__init__.py: |
      import sys
      if sys.platform == 'win32':
          def open_pipe(name): ...
  new:
    pkg/__init__.py: |
      def open_pipe(name): ...
  expect: []
- name: the branch for Python 3.10 loses a parameter
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info >= (3, 11):
          def load(path): ...
      else:
          def load(path, mode=None): ...
  new:
    pkg/__init__.py: |
      import sys
      if sys.version_info >= (3, 11):
          def load(path): ...
      else:
          def load(path): ...
  expect: [parameter-removed pkg.load(mode) breaking]
- name: the branch for a Python that is not supported goes
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info >= (3, 10):
          def load(path): ...
      else:
          def load(path, mode=None): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: []
- name: the branch for a Python that is supported goes
  both:
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.9"
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info >= (3, 10):
          def load(path): ...
      else:
          def load(path, mode=None): ...
  new:
    pkg/__init__.py: |
      def load(path): ...
  expect: [parameter-removed pkg.load(mode) breaking]
- name: a branch goes along with its Python
  old:
    pkg/__init__.py: |
      import sys
      if sys.version_info >= (3, 10):
          def load(path): ...
      else:
          def load(path, mode=None): ...
          def backport(): ...
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.9"
  new:
    pkg/__init__.py: |
      def load(path): ...
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.10"
  expect: [python-raised pkg(3.10)]
- name: only a body asks for the platform
  old:
    pkg/__init__.py: |
      import os
      def _run(**options):
          if os.name == 'posix':
              options.get('shell')
          return os.spawn(**options)
      run = _run
  new:
    pkg/__init__.py: |
      import os
      def _run(**options):
          if os.name == 'posix':
              options.get('shell')
          return os.spawn(**options)
      if os.name == 'nt':
          run = _run
      else:
          run = _run
  expect: []
