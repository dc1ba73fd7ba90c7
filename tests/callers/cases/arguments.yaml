- name: an argument lands in another parameter
  old: 'def draw(shape, width=1, color="black"): ...'
  new: 'def draw(shape, width=1, dashed=False, color="black"): ...'
  app: |
    from pkg import draw
    draw("box", 2)
    draw("box", 2, color="red")
    draw(*more, "red")
    draw(
        "box",
        2,
        "red",  # breaks
    )
    try:
        draw("box", 2, "red")  # breaks
    except Exception:
        pass
- name: parameters are reordered, removed from the middle, or renamed in place
  old: |
    def swap(a, b): ...
    def cut(a, b=1, c=2): ...
    def renamed(text, count=3): ...
    def replaced(text, strict=False): ...
  new: |
    def swap(b, a): ...
    def cut(a, c=2): ...
    def renamed(value, times=3): ...
    def replaced(text, encoding=None): ...
  app: |
    import pkg
    pkg.swap(1, 2)  # breaks
    pkg.swap(a=1, b=2)
    pkg.cut(1, 2)  # breaks
    pkg.cut(1, c=2)
    pkg.renamed("a", 2)
    pkg.renamed("a", count=2)  # breaks
    pkg.replaced("a", True)  # may-break
- name: a way of passing is lost, or a parameter becomes required
  old: |
    def save(path, overwrite=False): ...
    def parse(text, dialect=None): ...
    def first(item): ...
    def plot(x, color=None): ...
    def shim(x, color=None): ...
  new: |
    import warnings
    def save(path, *, overwrite=False): ...
    def parse(text, dialect): ...
    def first(item, /): ...
    def plot(x, *more, color=None): ...
    def shim(x, *old, color=None):
        if old:
            color = old[0]
  app: |
    import pkg
    pkg.save("a", overwrite=True)
    pkg.save("a", True)  # breaks
    pkg.parse("a")  # breaks
    pkg.parse("a", **options)
    pkg.parse(*pair)
    pkg.first(item=1)  # breaks
    pkg.plot(1, "red")  # breaks
    pkg.shim(1, "red")  # may-break
    pkg.save()
- name: a call through the class passes `self` itself
  old: |
    class File:
        def save(self, path, overwrite=False): ...
        @staticmethod
        def check(path): ...
  new: |
    class File:
        def save(self, path, *, overwrite=False): ...
        def check(self, path): ...
  app: |
    from pkg import File
    File.save(File(), "a")
    File.save(File(), "a", True)  # breaks
    File().check("a")
    File.check("a")  # breaks
- name: a keyword that leaves the signature goes wherever `**kwargs` takes it
  old: |
    def read(url, timeout=5): ...
    def passed(url, timeout=5): ...
    def refused(url, timeout=5): ...
    def raised(url, timeout=5): ...
    def warned(url, timeout=5): ...
    def leftover(url, timeout=5): ...
    def lost(url, timeout=5): ...
    class Base:
        def __init__(self, proxy=None): ...
    class Client(Base):
        def __init__(self, host=None, **kwargs):
            super().__init__(**kwargs)
  new: |
    import warnings, other
    def _send(url, timeout=5): ...
    def _plain(url): ...
    def read(url, **options):
        return options.get("timeout", 5)
    def passed(url, **options):
        return _send(url, **options)
    def refused(url, **options):
        options.pop("verify", None)
        return _plain(url, **options)
    def raised(url, **options):
        timeout = options.pop("timeout", None)
        if timeout is not None:
            raise TypeError("gone")
    def warned(url, **options):
        if "timeout" in options:
            warnings.warn("deprecated", DeprecationWarning)
    def leftover(url, **options):
        if options:
            raise TypeError(f"unknown: {options}")
    def lost(url, **options):
        other.send(**options)
    class Base:
        def __init__(self): ...
    class Client(Base):
        def __init__(self, host=None, **kwargs):
            super().__init__(**kwargs)
  app: |
    import pkg
    pkg.read("a", timeout=1)
    pkg.passed("a", timeout=1)
    pkg.refused("a", timeout=1)  # breaks
    pkg.raised("a", timeout=1)  # breaks
    pkg.warned("a", timeout=1)  # deprecated
    pkg.leftover("a", timeout=1)  # breaks
    pkg.lost("a", timeout=1)  # may-break
    pkg.Client(host="a")
    pkg.Client(proxy="a")  # breaks
- name: a decorator keeps an old call working, until it is taken off
  old:
    pkg/_shims.py: &shims |
      import functools, warnings
      def renamed(old, new):
          def decorate(function):
              @functools.wraps(function)
              def wrapper(*args, **kwargs):
                  if old in kwargs:
                      warnings.warn("deprecated", DeprecationWarning)
                      kwargs[new] = kwargs.pop(old)
                  return function(*args, **kwargs)
              return wrapper
          return decorate
      def still_positional(function):
          @functools.wraps(function)
          def wrapper(*args, **kwargs):
              return function(args[0], **dict(zip(["axis"], args[1:])), **kwargs)
          return wrapper
    pkg/__init__.py: |
      from ._shims import renamed, still_positional
      def early(sep=","): ...
      @renamed("sep", "separator")
      def late(separator=","): ...
      def mean(data, axis=0): ...
      @still_positional
      def drop(data, *, axis): ...
  new:
    pkg/_shims.py: *shims
    pkg/__init__.py: |
      from ._shims import renamed, still_positional
      @renamed("sep", "separator")
      def early(separator=","): ...
      def late(separator=","): ...
      @still_positional
      def mean(data, *, axis=0): ...
      def drop(data, *, axis): ...
  app: |
    import pkg
    pkg.early(sep=";")  # deprecated
    pkg.late(sep=";")  # breaks
    pkg.mean([], 1)  # may-break
    pkg.drop([], 1)  # breaks
- name: arguments are followed through the callers' wrappers, partials and dicts
  old: "def fetch(url, timeout=5, verify=True): ..."
  new: "def fetch(url, *, verify=True): ..."
  app: |
    from functools import partial
    import pkg

    def get(*args, **kwargs):
        return pkg.fetch(*args, **kwargs)
    def twice_removed(url, **kwargs):
        return get(url, **{**kwargs, "verify": False})
    def popped(url, **kwargs):
        kwargs.pop("timeout", None)
        return pkg.fetch(url, **kwargs)
    def cleaned(url, **kwargs):
        clean(kwargs)
        return pkg.fetch(url, **kwargs)
    def own(url, **kwargs):
        return pkg.fetch(url, timeout=1, **kwargs)  # breaks
    def sometimes(url, timeout=None):
        options = {}
        if timeout:
            options["timeout"] = timeout
        return pkg.fetch(url, **options)  # may-break

    get("a", verify=False)
    get("a", 3)  # breaks
    twice_removed("a", timeout=1)  # breaks
    popped("a", timeout=1)
    cleaned("a", timeout=1)  # may-break
    own("a")
    options = dict(timeout=1)
    pkg.fetch("a", **options)  # breaks
    del options["timeout"]
    pkg.fetch("a", **options)
    slow = partial(pkg.fetch, timeout=1)  # breaks
    slow("a")
    partial(pkg.fetch, "a")(timeout=1)  # breaks
    partial(pkg.fetch, verify=False)("a")
- name: a changed default matters where the call relies on it
  old: "def fetch(url, timeout=5, mode=None): ..."
  new: 'def fetch(url, timeout=30, mode="auto"): ...'
  app: |
    import pkg
    pkg.fetch("a")  # may-break
    pkg.fetch("a", 5)
    pkg.fetch("a", **options)
- name: a function becomes a coroutine function, a property or a tombstone, and back
  old: |
    def load(key): ...
    async def store(key): ...
    async def wrapped(key): ...
    def legacy():
        return 1
    class Reader:
        def __init__(self, path): ...
    class Pool:
        def size(self): ...
        @property
        def idle(self): ...
  new: |
    from typing import Awaitable
    async def load(key): ...
    def store(key) -> None: ...
    def wrapped(key) -> Awaitable[None]: ...
    def legacy():
        raise RuntimeError("gone")
    class Reader:
        def __init__(self, *args):
            legacy()
    class Pool:
        @property
        def size(self): ...
        def idle(self): ...
  app: |
    import pkg
    async def run():
        await pkg.store("a")  # breaks
        await pkg.wrapped("a")
    pkg.load("a")  # breaks
    pkg.legacy()  # breaks
    pkg.Reader('a')  # breaks
    pkg.Pool().size()  # breaks
    pkg.Pool().idle + 1  # breaks
- name: fields make the constructor, and a named tuple's length
  old: |
    import dataclasses, typing
    @dataclasses.dataclass
    class Options:
        depth: int = 1
        strict: bool = False
    class Point(typing.NamedTuple):
        x: int
        y: int
    def origin() -> Point: ...
  new: |
    import dataclasses, typing
    @dataclasses.dataclass
    class Options:
        depth: int = 1
    class Point(typing.NamedTuple):
        x: int
        y: int
        z: int = 0
    def origin() -> Point: ...
  app: |
    from pkg import Options, origin
    Options(depth=2).depth
    Options().strict  # breaks
    Options(strict=True)  # breaks
    Options(2, True)  # breaks
    x, y = origin()  # breaks
    x, *rest = origin()
- name: what starts to warn is deprecated
  old: |
    def legacy(): ...
    def fetch(url, timeout=None): ...
    class Old: ...
  new: |
    import warnings
    from typing_extensions import deprecated
    def legacy():
        warnings.warn("legacy is deprecated", DeprecationWarning)
    def fetch(url, timeout=None):
        if timeout is not None:
            warnings.warn("timeout is deprecated", DeprecationWarning)
    @deprecated("gone soon")
    class Old: ...
  app: |
    from pkg import Old, fetch, legacy
    fetch("a")
    fetch("a", 1)  # deprecated
    fetch("a", timeout=1)  # deprecated
    legacy()  # deprecated
    Old()  # deprecated
    class Mine(Old): ...  # deprecated
- name: a keyword that is taken out inside an expression is not handed on
  old: "def fetch(url, timeout=5): ..."
  new: "def fetch(url): ..."
  app: |
    import asyncio
    import pkg
    def either(**kwargs):
        limit = kwargs.pop("timeout", None) or 3
        pkg.fetch("a", **kwargs)
    forward = lambda **kwargs: pkg.fetch("a", **kwargs)
    either(timeout=1)
    forward(timeout=1)  # breaks
    both = ("a", 3)
    pkg.fetch(*both)  # breaks
    pkg.fetch(*["a", 3])  # breaks
    asyncio.to_thread(pkg.fetch, "a", timeout=1)  # breaks
- name: a shift in a stub may not be what the compiled code does
  old: {pkg/__init__.pyi: "def stamp(value, freq=..., year=...): ..."}
  new: {pkg/__init__.pyi: "def stamp(value, year=...): ..."}
  app: |
    import pkg
    pkg.stamp(2020, 1)  # may-break
    pkg.stamp(2020, freq=1)  # breaks
- name: a `__new__` that takes `*args` hides its base's
  old: |
    class Point:
        def __init__(self, *args): ...
  new: |
    class Shape:
        def __new__(cls): ...
    class Point(Shape):
        def __new__(cls, *args): ...
  app: |
    import pkg
    pkg.Point(1, 2)
- name: a list goes to what has become `*args`
  old: "def select(columns): ..."
  new: "def select(*columns): ..."
  app: |
    import pkg
    pkg.select(["a", "b"])  # may-break
    pkg.select("a")
- name: a callback is now given more
  old: |
    from typing import Callable
    def watch(on_change: Callable[[str], None]): ...
    def each(visit):
        visit(1)
    class Timer:
        def __init__(self, action):
            self._action = action
        def fire(self):
            self._action()
  new: |
    from typing import Callable
    def watch(on_change: Callable[[str, int], None]): ...
    def each(visit):
        visit(1, depth=0)
    class Timer:
        def __init__(self, action):
            self._action = action
        def fire(self):
            self._action(self)
  app: |
    import pkg
    def one(item): ...
    def any_number(*items, **named): ...
    pkg.watch(one)  # may-break
    pkg.watch(any_number)
    pkg.each(visit=one)  # may-break
    pkg.each(lambda item, depth=0: item)
    pkg.Timer(lambda: None)  # may-break
- name: a default that only stands for "not given" is no change
  old: 'def fit(data, solver="auto", mode="warn"): ...'
  new: 'def fit(data, solver="deprecated", mode="fast"): ...'
  app: |
    import pkg
    pkg.fit([])
- name: a callable object becomes a function
  old: |
    class _Sender:
        def __call__(self, data, retries=3): ...
    send = _Sender()
  new: "def send(data, *, retries=3): ..."
  app: |
    import pkg
    pkg.send("a", retries=1)
    pkg.send("a", 1)  # breaks
- name: a method that raises in some state of its object is no tombstone
  old: |
    class App:
        def route(self, path): ...
  new: |
    class App:
        _stack = None
        def route(self, path):
            return self._stack.append(path)
  app: |
    import pkg
    pkg.App().route("/")
- name: a call does not fit, and the old function was made at run time
  old: |
    import other
    select = other.factory("select")
    Base = other.base()
  new: |
    def select(*columns: str, limit=None): ...
    class Model: ...
    def model() -> type[Model]: ...
    Base = model()
  app: |
    import pkg
    pkg.Base(name="a")
    pkg.select("a", limit=1)
    pkg.select(["a"])  # may-break
    pkg.select("a", bind=None)  # may-break
- name: a keyword that a table of settings may supply is not needed
  old: "def connect(settings, **options): ..."
  new: |
    def connect(settings, **options):
        merged = {key.lower(): settings[key] for key in settings}
        merged.update(options)
        return merged.pop("url")
  app: |
    import pkg
    pkg.connect({"URL": "a"})
- name: what `*args` leads to may be called otherwise
  old: |
    def _blank(row, blank): ...
    def write(row, *args):
        return _blank(row, *args) if args[0] is None else row
  new: |
    def _blank(row, _=None): ...
    def write(row, *args):
        return _blank(row, *args) if args[0] is None else row
  app: |
    import pkg
    pkg.write(0, "a")
- name: a call goes through a cache or an executor
  old: 'def send(data, timeout=None): ...'
  new: 'def send(data): ...'
  app: |
    import functools
    from concurrent.futures import ThreadPoolExecutor
    import pkg
    functools.cache(pkg.send)("a", timeout=2)  # breaks
    functools.lru_cache(maxsize=2)(pkg.send)("a", 2)  # breaks
    with ThreadPoolExecutor() as pool:
        pool.submit(pkg.send, "a")
        pool.submit(pkg.send, "a", timeout=2)  # breaks
- name: the arguments are handed on in a list of unknown length
  old: 'def send(data, retries=3): ...'
  new: |
    def _send(data, retries=3): ...
    def send(*args, **kwargs):
        converted = []
        for one in args:
            converted.append(one)
        return _send(*converted, **kwargs)
  app: |
    import pkg
    pkg.send("a", 2)  # may-break
    pkg.send(data="a", retries=2)
- name: a method that a descriptor now binds is called through its class
  old: |
    class Client:
        def send(self, data, retries=3): ...
  new: |
    class _bound:
        def __init__(self, function):
            self.function = function
        def __get__(self, instance, owner=None):
            if instance is None:
                return self.function
            return lambda *args, **kwargs: self.function(instance, *args, **kwargs)
    class Client:
        @_bound
        def send(self, data, retries=3): ...
  app: |
    from pkg import Client
    Client.send(Client(), "a", 2)
    Client().send("a", 2)
