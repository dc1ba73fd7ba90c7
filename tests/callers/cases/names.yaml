- name: every form of import leads to a removed function, which is reported once
  old: &old |
    def keep(text): ...
    def slug(text): ...
  new: &new |
    def keep(text): ...
    def slugify(text, sep="-"): ...
  app: |
    import importlib
    import pkg
    import pkg as p
    from pkg import (
        keep as same,
        slug as make,  # breaks
    )

    def later():
        from pkg import slug  # breaks
        return slug("a").slug

    make(same("a"))
    p.slug("a")  # breaks
    alias = pkg
    (alias
        .slug("a"))  # breaks
    importlib.import_module("pkg").slug  # breaks
    getattr(pkg, "slug")  # breaks
    print(f"{pkg.slug}")  # breaks
    [pkg.slug(word) for word in "ab"]  # breaks
    (lambda: pkg.slug)()  # breaks

    @pkg.slug  # breaks
    def decorated(default=pkg.slug): ...  # breaks
- name: the callers' own modules hand names on
  old: *old
  new: *new
  app:
    src/app/__init__.py: |
      from .compat import lib
    src/app/compat.py: |
      import pkg as lib
      from pkg import slug  # breaks
    src/app/deep/__init__.py: ""
    src/app/deep/use.py: |
      from .. import compat
      from ..compat import *
      compat.lib.slug("a")  # breaks
      lib.slug("a")  # breaks
      slug("a")
    tests/test_app.py: |
      import app.compat
      from app import lib
      from support import library
      app.compat.lib.slug  # breaks
      lib.slug  # breaks
      library.slug  # breaks
    tests/support.py: |
      import pkg as library
    loose/first.py: |
      from .second import pkg
      from loose import second
      pkg.slug  # breaks
      second.pkg.slug  # breaks
    loose/second.py: |
      import pkg
- name: a name that something else shadows is not the library's
  old: *old
  new: *new
  app: |
    import other
    import pkg
    from pkg import *

    def slug(text): ...
    def by_parameter(pkg): pkg.slug("a")
    def by_variable():
        pkg = other
        pkg.slug("a")

    slug("a")
    other.slug("a")
    [pkg.slug for pkg in other.many]
    (lambda pkg: pkg.slug)(other)
    pkg.slug("a")  # breaks
- name: a name that leaves `__all__` is lost to a star import alone
  old: |
    __all__ = ["slug", "round"]
    def slug(text): ...
    def round(number): ...
  new: |
    __all__ = []
    def slug(text): ...
  app:
    starred.py: |
      from pkg import *
      slug("a")  # breaks
      round(1.5)
    named.py: |
      from pkg import slug
      slug("a")
- name: a module that is gone fails at its import, unless the package registers it
  old: {pkg/__init__.py: "", pkg/util.py: "def pad(): ...", pkg/old.py: "def pad(): ...", pkg/a/__init__.py: "", pkg/a/b.py: ""}
  new:
    pkg/helpers.py: "def pad(): ..."
    pkg/__init__.py: |
      import sys
      from . import helpers
      sys.modules["pkg.old"] = helpers
  app: |
    import pkg.old
    import pkg.util  # breaks
    import pkg.a.b  # breaks
    from pkg.util import pad  # breaks
    from pkg import util  # breaks
    from pkg.old import pad
- name: private names and a module's own imports count as they do for Python
  old: |
    import json
    from os import path
    def _inner(): ...
    def public(): ...
  new:
    pkg/_impl.py: "def public(): ..."
    pkg/__init__.py: |
      from os import path
      from ._impl import public
      __all__ = []
  app: |
    from pkg import json  # breaks
    from pkg import _inner  # breaks
    from pkg import path, public, never_there
- name: a module's `__getattr__` serves one name, and buries another
  old: |
    def kept(): ...
    def buried(): ...
    def forgotten(): ...
  new:
    pkg/_migration.py: |
      import warnings
      MOVED = {"pkg:kept": print}
      def migration(module):
          def getter(name):
              path = f"{module}:{name}"
              if path in MOVED:
                  warnings.warn("deprecated", DeprecationWarning)
                  return MOVED[path]
              if path == "pkg:buried":
                  raise ImportError("It moved to `other.buried`.")
              raise AttributeError(name)
          return getter
    pkg/__init__.py: |
      from ._migration import migration
      _migration = migration(__name__)
      def __getattr__(name):
          return _migration(name)
  app: |
    from pkg import kept  # deprecated
    from pkg import buried  # breaks
    from pkg import forgotten  # breaks
- name: a name that goes out of sight may break
  old: "def fast(): ..."
  new: "from _speedups import *"
  app: |
    from pkg import fast  # may-break
- name: a patch names its target in a string
  old: *old
  new: *new
  app: |
    from unittest import mock
    from unittest.mock import patch
    import pkg

    mock.patch("pkg.keep")
    mock.patch("other.slug")
    mock.patch("pkg.slug", create=True)
    mock.patch("main.pkg.slug")  # breaks
    patch.object(pkg, "slug")  # breaks

    @patch("pkg.slug")  # breaks
    def test(monkeypatch, mocker):
        monkeypatch.setattr("pkg.slug", None)  # breaks
        monkeypatch.setattr(pkg, "slug", None)  # breaks
        monkeypatch.setattr(pkg, "slug", None, raising=False)
        mocker.patch("pkg.slug")  # breaks
        mocker.patch.object(pkg, "slug")  # breaks
- name: an annotation breaks only where Python evaluates it
  old: "class Legacy: ..."
  new: "class Other: ..."
  app:
    evaluated.py: |
      import pkg
      def read(source: pkg.Legacy):  # breaks
          local: pkg.Legacy = source
      def write(target: "pkg.Legacy"): ...
      default: pkg.Legacy  # breaks
    postponed.py: |
      from __future__ import annotations
      import typing
      import pkg
      if typing.TYPE_CHECKING:
          from pkg import Legacy
      def read(source: pkg.Legacy) -> Legacy:
          return source.anything
- name: a setting that is gone may have no effect, and a property may lose its setter
  old: |
    api_base = "a"
    class Job:
        @property
        def name(self): ...
        @name.setter
        def name(self, value): ...
  new: |
    class Job:
        @property
        def name(self): ...
  app: |
    import pkg
    pkg.api_base = "b"  # may-break
    job = pkg.Job()
    job.name = job.name  # breaks
    job.anything = 1
- name: an enum loses a member, and a class its class method
  old: |
    import enum
    class Mode(enum.Enum):
        FAST = 1
        SLOW = 2
    class Job:
        @classmethod
        def load(cls): ...
        def _reset(self): ...
  new: |
    import enum
    class Mode(enum.Enum):
        FAST = 1
    class Job:
        def __init__(self):
            self._reset = print
  app: |
    from pkg import Job, Mode
    Mode.FAST.value, Mode["FAST"], Mode.__members__
    Mode.SLOW  # breaks
    Job.load()  # breaks
    Job()._reset()
- name: a table that a comprehension makes buries the names that another served
  old: |
    _SERVED = {}
    _SERVED.update({name: 1 for name in load()})
    def __getattr__(name):
        try:
            return _SERVED[name]
        except KeyError:
            raise AttributeError(name)
  new: |
    from _compiled import *
    _ROWS = [("float", hint("float64")), ("int", hint("int64"))]
    _FORMER = {name: explain(text) for name, text in _ROWS}
    del _ROWS
    def __getattr__(name):
        if name in _FORMER:
            raise AttributeError(_FORMER[name])
        raise AttributeError(name)
  app: |
    import pkg
    pkg.float  # breaks
    pkg.float64
- name: an annotation that Python leaves alone breaks where something else evaluates it
  old: "class Legacy: ..."
  new: "class Other: ..."
  app:
    models.py: |
      from __future__ import annotations
      import dataclasses, pkg
      from pydantic import BaseModel, validate_call
      class Base(BaseModel): ...
      class Job(Base):
          source: pkg.Legacy  # breaks
          def run(self, source: pkg.Legacy): ...
      @validate_call
      def read(source: pkg.Legacy): ...  # breaks
      @dataclasses.dataclass
      class Plain:
          source: pkg.Legacy
    recent/pyproject.toml: |
      project = { name = "recent", requires-python = ">=3.14" }
    recent/main.py: |
      import pkg, pydantic
      def read(source: pkg.Legacy): ...
      class Job(pydantic.BaseModel):
          source: "pkg.Legacy"  # breaks
- name: a script needs no suffix
  old: *old
  new: *new
  app:
    bin/tool: |
      #!/usr/bin/env python3
      from pkg import slug  # breaks
    bin/other: |
      #!/bin/sh
      from pkg import slug
- name: a named tuple has its methods without writing them
  old: |
    from collections import namedtuple
    class Address(namedtuple("Address", "host port")):
        def _replace(self, **changes):
            return super()._replace(**changes)
  new: |
    from typing import NamedTuple
    class Address(NamedTuple):
        host: str
        port: int
  app: |
    import pkg
    pkg.Address("a", 80)._replace(port=81)
- name: a name is still there, and no longer does what the line needs
  old:
    pkg/__init__.py: |
      import contextlib
      from . import charts, tables
      def words(text):
          return [word for word in text.split()]
      @contextlib.contextmanager
      def lock():
          yield
      class Page:
          template: str = "a"
      class Base: ...
    pkg/charts.py: "def bar(): ..."
    pkg/tables.py: "def row(): ..."
  new:
    pkg/__init__.py: |
      import typing
      def words(text):
          yield from text.split()
      def lock():
          yield
      class Page:
          template: str
      @typing.final
      class Base: ...
    pkg/charts.py: "def bar(): ..."
    pkg/tables.py: "def row(): ..."
  app: |
    import pkg.tables
    found = pkg.words("a")
    len(found)  # breaks
    for word in found: ...
    with pkg.lock(): ...  # breaks
    pkg.Page().template  # breaks
    class Mine(pkg.Base): ...  # may-break
    pkg.charts.bar()  # may-break
    pkg.tables.row()
- name: a name that depends on the platform or on the Python is checked for each
  old: |
    import sys
    def fork(): ...
    def parse(): ...
    if sys.platform == "win32":
        def registry(): ...
        def attach(handle, wait=True): ...
        def lock(path, shared=False): ...
    else:
        def lock(path, shared=False): ...
  new: |
    import sys
    if sys.version_info >= (3, 12):
        def parse(): ...
    if sys.platform == "win32":
        def attach(handle): ...
        def lock(path): ...
    else:
        def fork(): ...
        def lock(path, shared=False): ...
  app: |
    import os, sys
    import pkg
    pkg.fork()  # breaks
    pkg.parse()  # breaks
    pkg.lock("a")
    pkg.lock("a", shared=True)  # breaks
    if hasattr(pkg, "fork"):
        pkg.fork()
    IS_WINDOWS = os.name == "nt"
    if IS_WINDOWS and os.environ:
        pkg.registry()  # breaks
        pkg.attach(1, wait=False)  # breaks
    if sys.platform != "win32":
        pkg.fork()
        pkg.lock("a", shared=True)
- name: a stub may declare a function as an object that can be called
  old: {pkg/__init__.pyi: "def zeros(shape): ..."}
  new:
    pkg/__init__.pyi: |
      from typing import Final, Protocol
      class _Maker(Protocol):
          def __call__(self, shape): ...
      zeros: Final[_Maker] = ...
  app: |
    import pkg
    pkg.zeros(3)
- name: a name that code made may still be made
  old: |
    for name in ["Message", *load()]:
        globals()[name] = build(name)
  new: |
    for name in load():
        globals()[name] = build(name)
  app: |
    from pkg import Message  # may-break
- name: a function that is too long to follow ends by binding globals
  old: registry = None
  new: |
    import os
    def _at_once(function):
        function()
        return function
    @_at_once
    def _set_up():
        registry = []
        while os.getcwd():
            for first in os.listdir():
                for second in range(500):
                    registry.append((first, second))
        globals().update(locals())
  app: |
    from pkg import registry  # may-break
- name: only the docstring of a property speaks of a deprecation
  old: |
    class Table:
        @property
        def rows(self): ...
  new: |
    class Table:
        @property
        def rows(self):
            """The rows.

            .. deprecated:: 2.0
               Use `records`.
            """
  app: |
    import pkg
    pkg.Table().rows
