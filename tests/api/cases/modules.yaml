- name: a public module is split into a package that exports the same names
  both:
    pkg/__init__.py: ''
  old:
    pkg/ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/ops/__init__.py: |
      from ._scale import scale
      from ._shift import shift
      __all__ = ["scale", "shift"]
    pkg/ops/_scale.py: |
      def scale(value, factor=2):
          return value * factor
    pkg/ops/_shift.py: |
      def shift(value, by=1):
          return value + by
  expect: []
- name: a deleted public module is one removal
  both:
    pkg/__init__.py: ''
  old:
    pkg/ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  expect: [removed pkg.ops breaking]
- name: a function is deleted from an importable subdirectory that has no __init__.py
  both:
    pkg/__init__.py: ''
  old:
    pkg/plugins/ops.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/plugins/ops.py: |
      def scale(value, factor=2):
          return value * factor
  expect: [removed pkg.plugins.ops.shift breaking]
- name: a function is deleted from a package nested in implicit namespace packages
  old:
    pkg/cloud/store/__init__.py: |
      def scale(value, factor=2):
          return value * factor
      def shift(value, by=1):
          return value + by
  new:
    pkg/cloud/store/__init__.py: |
      def scale(value, factor=2):
          return value * factor
  expect: [removed pkg.cloud.store.shift breaking]
- name: a function re-exported under the name of its own module loses a default
  both:
    pkg/__init__.py: |
      from .scale import scale
      __all__ = ["scale"]
  old:
    pkg/scale.py: |
      def scale(value, factor=2):
          return value * factor
  new:
    pkg/scale.py: |
      def scale(value, factor):
          return value * factor
  expect: [parameter-required pkg.scale(factor) breaking]
- name: nothing changes in a namespaced package whose function is named like its module
  both:
    pkg/sub/__init__.py: |
      from .scale import scale
      __all__ = ["scale"]
  old:
    pkg/sub/scale.py: |
      def scale(value, factor=2):
          return value * factor
  new:
    pkg/sub/scale.py: |
      def scale(value, factor=2):
          return factor * value
  expect: []
- name: a single-module package changes
  old:
    pkg.py: |
      import os
      def load(path): ...
  new:
    pkg.py: |
      import os
      def load(path, mode="r"): ...
  expect: [parameter-added pkg.load(mode)]
- name: a single module becomes a package
  old:
    pkg.py: |
      def load(path): ...
  new:
    pkg/__init__.py: from ._io import load
    pkg/_io.py: |
      def load(path): ...
  expect: []
- name: a subpackage is added as one change
  both:
    pkg/__init__.py: ''
  new:
    pkg/formats/__init__.py: |
      def guess(path): ...
    pkg/formats/csv.py: |
      def load(path): ...
  expect: [added pkg.formats]
- name: a folder gains an init
  both:
    pkg/__init__.py: ''
    pkg/formats/csv.py: |
      def load(path): ...
  new:
    pkg/formats/__init__.py: |
      """Formats."""
  expect: []
- name: a public module under a private folder changes
  both:
    pkg/__init__.py: ''
  old:
    pkg/_vendor/six.py: |
      def load(path): ...
  new:
    pkg/_vendor/six.py: |
      def load(file): ...
  expect: []
- name: a package wins over a module of the same name
  both:
    pkg/__init__.py: ''
    pkg/io/__init__.py: |
      def load(path): ...
  old:
    pkg/io.py: |
      def load(path): ...
  new:
    pkg/io.py: |
      def load(file): ...
  expect: []
- name: an imported module wins over a folder of the same name
  both:
    pkg/__init__.py: from ._api import distribute
    pkg/_api/__init__.py: ''
    pkg/distribute/__init__.py: ''
  old:
    pkg/_api/distribute.py: |
      def run(task, replicas=1): ...
  new:
    pkg/_api/distribute.py: |
      def run(task): ...
  expect: [parameter-removed pkg.distribute.run(replicas) breaking]
- name: a class shadows its own folder
  both:
    pkg/__init__.py: from .Image import Image
  old:
    pkg/Image/__init__.py: |
      class Image:
          def show(self): ...
  new:
    pkg/Image/__init__.py: |
      class Image:
          def show(self, title=None): ...
  expect: [parameter-added pkg.Image.show(title)]
- name: a star import shadows its module
  both:
    pkg/__init__.py: from .glob import *
  old:
    pkg/glob.py: |
      __all__ = ["glob"]
      def glob(pattern): ...
  new:
    pkg/glob.py: |
      __all__ = ["glob"]
      def glob(pattern, root=None): ...
  expect: [parameter-added pkg.glob(root)]
- name: a module that imports its parent does not loop
  both:
    pkg/__init__.py: ''
  old:
    pkg/io/__init__.py: |
      import pkg
      from pkg import io
      def load(path): ...
  new:
    pkg/io/__init__.py: |
      import pkg
      from pkg import io
      def load(path, mode): ...
  expect: [parameter-added pkg.io.load(mode) breaking]
- name: a private module that nothing needs does not parse
  both:
    pkg/__init__.py: |
      def load(path): ...
  new:
    pkg/_legacy.py: print "hello"
  expect: []
- name: a module replaces itself in sys modules
  both:
    pkg/__init__.py: ''
  old:
    pkg/io.py: |
      def load(path): ...
  new:
    pkg/io.py: |
      import sys
      from . import _io
      sys.modules[__name__] = _io
    pkg/_io.py: |
      def load(path): ...
  expect: []
- name: a pkgutil namespace line is added
  old:
    pkg/__init__.py: |
      def load(path): ...
      def dump(path): ...
  new:
    pkg/__init__.py: |
      __path__ = __import__("pkgutil").extend_path(__path__, __name__)
      def load(path): ...
  expect: [removed pkg.dump breaking]
- name: a base class is imported through a folder that the package adds to its path
  old:
    pkg/__init__.py: &extends |
      import os
      from ._api import compat
      from ._layers import Layer
      __all__ = ["Layer"]
      __path__.append(os.path.join(os.path.dirname(__file__), "_api"))
    pkg/_api/__init__.py: ""
    pkg/_api/compat/__init__.py: ""
    pkg/_api/compat/v2.py: |
      class Base:
          def build(self): ...
    pkg/_layers.py: &layers |
      import pkg.compat.v2 as v2
      class Layer(v2.Base): ...
  new:
    pkg/__init__.py: *extends
    pkg/_api/__init__.py: ""
    pkg/_api/compat/__init__.py: ""
    pkg/_api/compat/v2.py: |
      class Base: ...
    pkg/_layers.py: *layers
  expect: [removed pkg.Layer.build breaking]
- name: functions are now made in a loop over globals
  old:
    pkg/__init__.py: |
      def get(url): ...
  new:
    pkg/__init__.py: |
      for _name in ("get",):
          globals()[_name] = lambda url: None
  expect: []

- name: a module puts a namespace in its place, which lacks one of its functions
  old:
    pkg/__init__.py: |
      def send(data): ...
      def close(): ...
  new:
    pkg/__init__.py: |
      import sys, types
      def send(data): ...
      def close(): ...
      sys.modules[__name__] = types.SimpleNamespace(send=send)
  expect: [removed pkg.close breaking]
