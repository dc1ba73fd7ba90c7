- name: the version is gone
  old:
    pkg/__init__.py: |
      __version__ = '1.0'
  new:
    pkg/__init__.py: ''
  expect: [removed pkg.__version__ breaking]
- name: the version arrives
  old:
    pkg/__init__.py: ''
  new:
    pkg/__init__.py: |
      __version__ = '1.0'
  expect: []
- name: the version now comes from a generated module
  old:
    pkg/__init__.py: |
      __version__ = '1.0'
  new:
    pkg/__init__.py: |
      from ._version import version as __version__
  expect: []
- name: the version is now served
  old:
    pkg/__init__.py: |
      __version__ = '1.0'
  new:
    pkg/__init__.py: |
      def __getattr__(name):
          if name == '__version__':
              return '1.1'
          raise AttributeError(name)
  expect: []
- name: a private module no longer imports a submodule
  both:
    pkg/charts.py: |
      def bar(): ...
    pkg/__init__.py: |
      from ._setup import *
  old:
    pkg/_setup.py: |
      import pkg.charts
  new:
    pkg/_setup.py: ''
  expect: [kind-changed pkg.charts breaking]
- name: a submodule is now bound by a module that the API does not need
  both:
    pkg/charts.py: |
      def bar(): ...
  old:
    pkg/__init__.py: |
      from . import charts
  new:
    pkg/__init__.py: |
      from ._setup import _ready
    pkg/_setup.py: |
      from .charts import bar as _ready
  expect: []
- name: a submodule is now loaded lazily
  both:
    pkg/charts.py: |
      def bar(): ...
  old:
    pkg/__init__.py: |
      from . import charts
  new:
    pkg/__init__.py: |
      import importlib
      def __getattr__(name):
          if name == 'charts':
              return importlib.import_module('.charts', __name__)
          raise AttributeError(name)
  expect: []
- name: a definition moves under a test that source cannot settle
  old:
    pkg/__init__.py: |
      def send(): ...
  new:
    pkg/__init__.py: |
      import os
      if os.environ.get('LEGACY'):
          def send(): ...
  expect: [hidden pkg.send]
- name: a definition moves into both ways of such a test
  old:
    pkg/__init__.py: |
      def send(): ...
  new:
    pkg/__init__.py: |
      import os
      if os.environ.get('LEGACY'):
          def send(): ...
      else:
          def send(): ...
  expect: []
- name: the other way of such a test raises
  old:
    pkg/__init__.py: |
      def send(): ...
  new:
    pkg/__init__.py: |
      import os
      if os.environ.get('HOME'):
          def send(): ...
      else:
          raise ImportError
  expect: []
- name: a change goes by the class's own name and not by its shorter alias
  old:
    pkg/__init__.py: |
      class Ticket:
          def punch(self): ...
      Tag = Ticket
  new:
    pkg/__init__.py: |
      class Ticket:
          def punch(self, twice=False): ...
      Tag = Ticket
  expect: [parameter-added pkg.Ticket.punch(twice)]
