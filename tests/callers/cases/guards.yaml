- name: a handler copes if it fits the error and does not raise it again
  old: &old |
    __version__ = "1.4"
    VERSION = (1, 4)
    def keep(text, timeout=1): ...
    def slug(text): ...
    class Model:
        def as_dict(self): ...
  new: &new |
    __version__ = "2.0"
    VERSION = (2, 0)
    def keep(text): ...
    def slugify(text): ...
    class Model:
        def model_dump(self): ...
  app: |
    import contextlib, pytest
    import pkg
    try:
        from pkg import slug
        slug = pkg.slug
    except ImportError:
        from pkg import slugify as slug
    try:
        from pkg import slugify
    except ImportError:
        from pkg import slug as slugify
    try:
        import speedups
    except ImportError:
        from pkg import slug  # breaks
    try:
        from pkg import from_the_future
    except ImportError:
        from pkg import slug  # breaks
    try:
        from pkg import slug  # breaks
    except (KeyError, ModuleNotFoundError):
        pass
    try:
        from pkg import slug  # breaks
    except ImportError as error:
        raise SystemExit("install pkg") from error
    try:
        pkg.keep("a", timeout=1)
    except TypeError:
        pkg.keep("a")
    try:
        def later():
            pkg.slug("a")  # breaks
    except AttributeError:
        pass
    try:
        start()
        prepare()
        pkg.slug("a")  # may-break
        finish()
    except Exception:
        log()
    with contextlib.suppress(AttributeError):
        pkg.slug("a")
    with pytest.raises(AttributeError):
        pkg.slug("a")
    pkg.slug("a")  # breaks
- name: asking whether a name is there guards its use, and no other
  old: *old
  new: *new
  app: |
    import inspect
    import pkg
    if hasattr(pkg, "slug"):
        pkg.slug("a")
    if hasattr(pkg, "keep"):
        pkg.slug("a")  # breaks
    hasattr(pkg, "slug") and pkg.slug("a")
    make = pkg.slugify if hasattr(pkg, "slugify") else pkg.slug
    make = getattr(pkg, "slugify", None) or pkg.slug
    if getattr(pkg, "slug", None) is not None:
        pkg.slug("a")
    if "timeout" in inspect.signature(pkg.keep).parameters:
        pkg.keep("a", timeout=1)

    def early(model, other):
        if hasattr(other, "anything"):
            pkg.slug("a")  # breaks
        if hasattr(model, "model_dump"):
            return model.model_dump()
        return model.as_dict()

    def late():
        if not hasattr(pkg, "slug"):
            return None
        return pkg.slug("a")
- name: a test of the version is worked out for the new release
  old: *old
  new: *new
  app: |
    import importlib.metadata, sys
    from packaging.version import Version, parse
    import other, pkg
    if pkg.__version__.startswith("1."):
        pkg.slug("a")
    else:
        pkg.slug("a")  # breaks
    if tuple(map(int, pkg.__version__.split("."))) < (2, 0):
        pkg.slug("a")
    if tuple(int(part) for part in pkg.__version__.split(".")[:2]) >= (1, 0):
        pkg.slug("a")  # breaks
    if pkg.VERSION[:1] >= (1,) and other.flag:
        pkg.slug("a")  # breaks
    if pkg.VERSION < (2,) and other.flag:
        pkg.slug("a")
    if Version(pkg.__version__) < Version("2.0.0rc1"):
        pkg.slug("a")
    if parse(importlib.metadata.version("pkg")).major >= 2:
        pkg.slug("a")  # breaks
    major, minor = pkg.VERSION
    if major == 1:
        pkg.slug("a")
    if other.__version__ < "2" or sys.version_info < (3, 12):
        pkg.slug("a")  # breaks
    DEBUG = False
    if DEBUG:
        pkg.slug("a")  # breaks
    if pkg.VERSION >= (2,):
        raise RuntimeError("not supported")
    pkg.slug("a")  # breaks
- name: a line under a test that cannot be worked out may break
  old: *old
  new: *new
  app: |
    import pytest
    import pkg
    def predates(library, version):
        return numbers(library.__version__) < numbers(version)
    if predates(pkg, "2"):
        pkg.slug("a")  # may-break
    if is_before(pkg.__version__, LIMIT):
        pkg.slug("a")  # may-break
    pkg.slug("a")  # breaks

    @pytest.mark.skipif(pkg.VERSION >= (2,), reason="gone")
    def test_old():
        pkg.slug("a")
    @pytest.mark.skipif(pkg.VERSION < (2,), reason="new")
    def test_new():
        pkg.slug("a")  # breaks
- name: flags, modules and functions carry a guard elsewhere
  old: *old
  new: *new
  app:
    app/__init__.py: ""
    app/compat.py: |
      import pkg
      IS_NEW = pkg.__version__.startswith("2.")
      HAS_SLUG = False
      try:
          from pkg import slug
          HAS_SLUG = True
      except ImportError:
          slug = None
      def is_old():
          return not IS_NEW
      if IS_NEW:
          from .for_new import make
      else:
          from .for_old import make
    app/for_old.py: |
      import pkg
      from pkg import slug
      def make():
          return pkg.slug("a")
    app/for_new.py: |
      import pkg
      def make():
          return pkg.slug("a")  # breaks
    app/use.py: |
      import pkg
      from . import compat
      from .compat import HAS_SLUG, IS_NEW
      def only_old():
          pkg.slug("a")
      def both():
          pkg.slug("a")  # breaks
      def run():
          if not IS_NEW:
              only_old()
              both()
          if HAS_SLUG or compat.is_old() or compat.slug is not None:
              pkg.slug("a")
          if not HAS_SLUG:
              pkg.slug("a")  # breaks
          both()
- name: code that supplies the name itself copes
  old: *old
  new: *new
  app:
    early.py: |
      import pkg
      pkg.slug("a")
    shim.py: |
      import pkg
      if not hasattr(pkg, "slug"):
          pkg.slug = pkg.slugify
- name: a function that refuses the release, and code for Python 2, do not run
  old: *old
  new: *new
  app: |
    import sys
    import pkg
    def asserted():
        assert hasattr(pkg, "slug")
        return pkg.slug
    def refused():
        if not hasattr(pkg, "slug"):
            raise RuntimeError("needs 1.x")
        return pkg.slug
    def unrelated(text):
        assert text
        if not text.strip():
            raise ValueError(text)
        return pkg.slug  # breaks
    if sys.version_info[0] == 2:
        pkg.slug
    if sys.version_info >= (3, 12):
        pkg.slug  # breaks
- name: a catch-all far away, and what is set on one instance, guard nothing
  old: *old
  new: *new
  app:
    plugins/pkg.py: |
      import pkg
      def _run():
          pkg.slug("a")  # breaks
      try:
          _run()
      except Exception:
          log()
      pkg.Model().as_dict()  # breaks
    test_model.py: |
      import pkg
      model = pkg.Model()
      model.as_dict = dict
      model.as_dict()
    src/pkg/__init__.py: |
      from pkg import slug
- name: a test that only looks like one of the release guards nothing
  old: |
    __version__ = "1.0"
    CONVERSION = 2
    def slug(text): ...
    class Grid:
        shape = ()
  new: |
    __version__ = "2.0"
    CONVERSION = 2
    class Grid:
        shape = ()
    class Cube:
        shape = ()
    def shape(): ...
  app: |
    import pkg
    def use(thing):
        if hasattr(thing, "shape"):
            pkg.slug("a")  # breaks
        if pkg.CONVERSION > 5:
            pkg.slug("a")  # breaks
        if connect(pkg.__version__).is_open:
            pkg.slug("a")  # breaks
        getattr(pkg.Grid(), "not (a name")
- name: a handler may name its errors through a variable
  old: *old
  new: *new
  app:
    errors.py: |
      MISSING: tuple[type, ...] = (ImportError, AttributeError)
    main.py: |
      import contextlib, errors, pkg
      from errors import MISSING
      WIDER, OTHER, Absent = MISSING + (KeyError,), (KeyError, OSError), AttributeError
      try: pkg.slug
      except MISSING: pass
      try: pkg.slug
      except (*errors.MISSING, KeyError): pass
      try: pkg.slug
      except WIDER: pass
      try: pkg.slug
      except Absent: pass
      with contextlib.suppress(*MISSING):
          pkg.slug
      try: pkg.slug  # breaks
      except OTHER: pass
- name: a handler that returns before it raises again copes
  old: *old
  new: *new
  app: |
    import pkg
    def keep():
        try:
            return pkg.keep("a", timeout=1)
        except TypeError as error:
            if "timeout" in str(error):
                return pkg.keep("a")
            raise
- name: a search among a module's or a function's names is a guard, and so is an exit
  old: *old
  new: *new
  app: |
    import sys, pkg
    if "slug" in pkg.__dict__: pkg.slug("a")
    if "slug" in vars(pkg): pkg.slug("a")
    if "timeout" in pkg.keep.__code__.co_varnames: pkg.keep("a", timeout=1)
    def main():
        if pkg.VERSION >= (2, 0):
            sys.exit("too new")
        pkg.slug("a")
    pkg.slug("a")  # breaks
- name: a line fails for sure if both sides of an unsettled test do
  old: *old
  new: *new
  app: |
    import os, pkg
    if pkg.__version__ >= os.environ["MIN"]:
        pkg.slug("a")  # breaks
    else:
        pkg.slug("b")  # breaks
    def later():
        if pkg.__version__ >= os.environ["MIN"]:
            return None
        pkg.slug("a")  # may-break
    def afterwards():
        if pkg.__version__ >= os.environ["MIN"]:
            print("new")
        pkg.slug("a")  # breaks
    if "keep" in dir(pkg):
        pkg.slug("a")  # breaks
- name: a handler that ends the program does not cope
  old: *old
  new: *new
  app: |
    import pkg
    from sys import exit as leave
    def die(message):
        print(message)
        raise SystemExit(1)
    try:
        pkg.slug("a")  # breaks
    except AttributeError:
        leave(1)
    def main():
        try:
            pkg.slug("a")  # breaks
        except Exception as error:
            die(error)
    def other(is_fatal):
        try:
            pkg.slug("a")
        except AttributeError:
            if is_fatal:
                leave(1)
- name: a handler that leaves a name empty copes only if the name is tested
  old: *old
  new: *new
  app:
    called.py: |
      try:
          from pkg import slug
      except ImportError:
          slug = None
      def run():
          return slug("a")  # breaks
    unbound.py: |
      try:
          from pkg import slug
      except ImportError:
          pass
      slug("a")  # breaks
    tested.py: |
      try:
          from pkg import slug
      except ImportError:
          slug = None
      def run():
          return slug("a") if slug else "a"
      def careless():
          return slug("a")  # may-break
    flagged.py: |
      try:
          from pkg import slug
          HAS_SLUG = True
      except ImportError:
          slug, HAS_SLUG = None, False
      def run():
          if not HAS_SLUG:
              raise RuntimeError("needs pkg 1")
          return slug("a")
- name: a module that is imported only for type checkers may still run
  old: *old
  new: *new
  app:
    main.py: |
      from typing import TYPE_CHECKING
      if TYPE_CHECKING:
          import worker
    worker.py: |
      from pkg import slug  # breaks
- name: a test of what is gone guards nothing
  old: *old
  new: *new
  app: |
    import pkg
    def run():
        if pkg.slug is None:  # breaks
            raise RuntimeError("no slugs")
        return pkg.slug("a")  # breaks
- name: code for a Python that the project does not allow never runs
  old: *old
  new: *new
  app:
    main.py: |
      import sys
      if sys.version_info < (3, 9):
          from pkg import slug
      if sys.version_info[:2] == (3, 11):
          from pkg import slug  # breaks
      try:
          import zoneinfo
          HAS_ZONES = True
      except ImportError:
          from pkg import slug  # may-break
          HAS_ZONES = False
      if HAS_ZONES:
          from pkg import slug  # breaks
    legacy/pyproject.toml: |
      project = { name = "legacy", requires-python = ">=3.8" }
    legacy/main.py: |
      import sys
      if sys.version_info < (3, 9):
          from pkg import slug  # breaks
- name: a `match` is a guard, and tells a type
  old: *old
  new: *new
  app: |
    import pkg
    def use(thing):
        match pkg.VERSION[0]:
            case 1:
                pkg.slug("a")
            case _:
                pkg.slug("a")  # breaks
        match thing:
            case pkg.Model() if thing.as_dict():  # breaks
                pass
            case [pkg, *_]:
                pkg.slug("a")
- name: the code may have its own class for versions
  old: *old
  new: *new
  app:
    version.py: |
      class Version: ...
    main.py: |
      import pkg
      from version import Version
      IS_NEW = Version(pkg.__version__) >= Version("2.0")
      if not IS_NEW:
          pkg.slug("a")
      else:
          pkg.slug("a")  # breaks
