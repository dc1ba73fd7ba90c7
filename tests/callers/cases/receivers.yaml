- name: the type follows from a constructor, an annotation or a result
  old:
    pkg/_client.py: |
      class Client:
          def get(self, key): ...
          def flush(self): ...
    pkg/__init__.py: &makers |
      import contextlib
      from typing import Iterator, Optional, Self, TypeVar
      from ._client import Client
      T = TypeVar("T")
      default = Client()
      def connect() -> "Client": ...
      def maybe() -> Optional[Client]: ...
      def plain():
          client = Client()
          return client
      async def dial() -> Client: ...
      def each() -> Iterator[Client]: ...
      @contextlib.contextmanager
      def session() -> Iterator[Client]: ...
      class Secure(Client):
          def copy(self) -> Self: ...
          def again(self: T) -> T: ...
          def __enter__(self):
              return self
      class Pool:
          typed: Client
          def __init__(self):
              self.first = Client()
          @property
          def last(self) -> Client: ...
          def __enter__(self) -> Client: ...
          async def __aenter__(self) -> Client: ...
          def __getitem__(self, index) -> Client: ...
          def flush(self): ...
  new:
    pkg/_client.py: |
      class Client:
          def get(self, key): ...
    pkg/__init__.py: *makers
  app: |
    import typing
    import pkg

    pkg.Client().get("a")
    pkg.Client().flush()  # breaks
    pkg.default.flush()  # breaks
    pkg.connect().flush()  # breaks
    pkg.maybe().flush()  # breaks
    pkg.plain().flush()  # breaks
    pkg.Secure().copy().again().flush()  # breaks
    pool = pkg.Pool()
    pool.flush()
    pool.typed.flush()  # breaks
    pool.first.flush()  # breaks
    pool.last.flush()  # breaks
    pool[0].flush()  # breaks
    with pool as a, pkg.session() as b, pkg.Secure() as c:
        a.flush()  # breaks
        b.flush()  # breaks
        c.flush()  # breaks
    for client in pkg.each():
        client.flush()  # breaks

    async def run(one: "pkg.Client | None", many: list[pkg.Client], named: dict[str, pkg.Client], anything):
        one.flush()  # breaks
        many[0].flush()  # breaks
        [each.flush() for each in named.values()]  # breaks
        (await pkg.dial()).flush()  # breaks
        async with pool as client:
            client.flush()  # breaks
        typing.cast(pkg.Client, anything).flush()  # breaks
        if isinstance(anything, pkg.Client):
            anything.flush()  # breaks
        if (found := pkg.connect()):
            found.flush()  # breaks
- name: the type follows through the callers' own functions and classes
  old: &old |
    class Client:
        def __init__(self, host="local", proxy=None): ...
        def flush(self): ...
  new: &new |
    class Client:
        def __init__(self, host="local"): ...
  app:
    shared.py: |
      from typing import TYPE_CHECKING
      import pkg
      if TYPE_CHECKING:
          from main import Service
      cache = pkg.Client()
      def stop(service: "Service"):
          service.client.flush()  # breaks
    main.py: |
      import contextlib, dataclasses, functools, io
      import pkg
      from shared import cache

      def make():
          return pkg.Client()
      @contextlib.contextmanager
      def opened():
          yield make()

      class Service:
          def stop(self):
              self.client.flush()  # breaks
              self._spare.flush()  # breaks
              self.lazy.flush()  # breaks
              self.log.flush()
          def __init__(self, spare: pkg.Client):
              self.client = None
              self._spare = spare
              self.log = io.StringIO()
          def start(self):
              self.client = make()
          @functools.cached_property
          def lazy(self):
              return pkg.Client()

      class Worker(Service):
          def pause(self):
              self.client.flush()  # breaks

      @dataclasses.dataclass
      class Context:
          client: pkg.Client

      cache.flush()  # breaks
      make().flush()  # breaks
      Context(cache).client.flush()  # breaks
      with opened() as client:
          client.flush()  # breaks
      client = io.StringIO()
      client.flush()
- name: a subclass inherits the loss, and hands its keywords on
  old: *old
  new: *new
  app: |
    import dataclasses
    import other
    import pkg

    class Explicit(pkg.Client):
        def __init__(self, proxy=None):
            super().__init__(proxy=proxy)  # breaks
            super(Explicit, self).__init__("a", proxy)  # breaks
            pkg.Client.__init__(self, proxy=proxy)  # breaks
        def flush(self):
            super().flush()  # breaks
    class Inherits(pkg.Client):
        def close(self):
            self.flush()  # breaks
    class Forwards(Inherits):
        def __init__(self, *args, **kwargs):
            kwargs.setdefault("host", "a")
            super().__init__(*args, **kwargs)
    class Takes(pkg.Client):
        def __init__(self, proxy=None, **kwargs):
            super().__init__(**kwargs)
    class Flushing:
        def flush(self): ...
    class Mixed(pkg.Client, Flushing): ...
    class Foreign(pkg.Client, other.Base): ...
    @dataclasses.dataclass
    class Fields(pkg.Client):
        proxy: str = ""

    Explicit("a").flush()
    Inherits(proxy="a")  # breaks
    Forwards(host="a")
    Forwards(proxy="a")  # breaks
    Takes(proxy="a")
    Fields(proxy="a")
    Mixed().flush()
    Foreign().flush()  # may-break

    def test():
        class Local(pkg.Client): ...
        Local(proxy="a")  # breaks
- name: a new abstract method fails where the subclass is instantiated
  old: |
    import abc
    class Store(abc.ABC):
        @abc.abstractmethod
        def read(self): ...
  new: |
    import abc
    class Store(abc.ABC):
        @abc.abstractmethod
        def read(self): ...
        @abc.abstractmethod
        def close(self): ...
  app: |
    import pkg
    class Partial(pkg.Store):
        def read(self): ...
    class Full(Partial):
        def close(self): ...
    class Plugin(pkg.Store):  # may-break
        def read(self): ...
    Full()
    Partial()  # breaks
- name: an override that the library calls in another way, or no longer
  old: |
    class Handler:
        def run(self):
            self.before()
            self.handle(1)
            self.after(1)
        def before(self): ...
        def handle(self, event): ...
        def after(self, event): ...
  new: |
    class Handler:
        def run(self):
            self.handle(1, context=None)
            self.after(1)
        def handle(self, event, context=None): ...
        def after(self, event, context=None): ...
  app: |
    import pkg
    class Mine(pkg.Handler):
        def before(self): ...  # may-break
        def handle(self, event): ...  # may-break
        def after(self, event): ...
    class Ready(pkg.Handler):
        def handle(self, event, **more): ...
- name: an unknown receiver is doubted only for a distinctive name
  old: |
    class Frame:
        def append(self, row): ...
        def flush(self): ...
        def iter_rows(self): ...
        def own_too(self): ...
        def save(self, path, line_end="\n"): ...
    class Sheet(Frame):
        def only_here(self): ...
  new: |
    class Frame:
        def save(self, path): ...
    class Sheet(Frame): ...
  app:
    far.py: |
      def use(thing):
          thing.append(1)
          thing.flush()
          thing.iter_rows()  # may-break
          thing.own_too()
          thing.save("a")
          thing.save("a", line_end="")  # may-break
          [].iter_rows
          try:
              thing.rows()
          except AttributeError:
              thing.iter_rows()
      class Own:
          def own_too(self): ...
    near.py: |
      from pkg import Frame
      def use(thing, frame: Frame):
          thing.append(1)
          thing.flush()  # may-break
          frame.only_here()  # may-break
- name: a member that moved to a subclass, and a result that is another class
  old: |
    class Base:
        def send(self): ...
    class Http(Base): ...
    class Reply:
        def json(self): ...
    class Raw: ...
    def fetch() -> Reply: ...
    def untyped():
        return registry["reply"]
  new: |
    class Base: ...
    class Http(Base):
        def send(self): ...
    class Reply:
        def json(self): ...
    class Raw: ...
    def fetch() -> Raw: ...
    def untyped() -> Base: ...
  app: |
    import pkg
    def use(base: pkg.Base):
        base.send()  # may-break
    pkg.Base().send()  # breaks
    pkg.Http().send()
    pkg.fetch().json()  # breaks
    pkg.untyped().send()  # may-break
- name: syntax calls a special method that is gone
  old: |
    class Lock:
        def __enter__(self): ...
        def __call__(self, wait=True): ...
        def __iter__(self): ...
  new: |
    class Lock:
        def __call__(self): ...
  app: |
    import pkg
    lock = pkg.Lock()
    with lock:  # breaks
        lock()
        lock(wait=False)  # breaks
    for _ in lock: ...  # breaks
- name: an overload that the call singles out gives the type
  old:
    pkg/_frame.py: "class Frame:\n    def append(self): ..."
    pkg/__init__.py: &overloaded |
      from typing import Literal, overload
      from ._frame import Frame
      @overload
      def read(path, lazy: Literal[True]) -> list: ...
      @overload
      def read(path, lazy: Literal[False] = ...) -> Frame: ...
      def read(path, lazy=False) -> Frame | list: ...
  new:
    pkg/_frame.py: "class Frame: ..."
    pkg/__init__.py: *overloaded
  app: |
    import pkg
    pkg.read("a").append()  # breaks
    pkg.read("a", False).append()  # breaks
    pkg.read("a", lazy=True).append()
    pkg.read("a", lazy=flag).append()
- name: the type follows through tuples, globals, aliases and fixtures
  old: *old
  new: *new
  app:
    tests/conftest.py: |
      import pytest, pkg
      @pytest.fixture
      def client():
          yield pkg.Client()
    tests/test_it.py: |
      def test_it(client, other):
          client.flush()  # breaks
      def helper(client):
          client.append(1)
    main.py: |
      import io, typing
      from pkg import Client
      _shared = None
      Maybe = typing.Optional[Client]
      def start():
          global _shared
          _shared = Client()
      def pair() -> tuple[io.StringIO, Client]: ...
      def use(one: Maybe):
          _shared.flush()  # breaks
          one.flush()  # breaks
          log, client = pair()
          log.flush()
          client.flush()  # breaks
          for _, each in enumerate([client]):
              each.flush()  # breaks
          for _, each in {"a": client}.items():
              each.flush()  # breaks
      class Holder:
          shared = Client()
          make = staticmethod(Client)
      Holder.shared.flush()  # breaks
      Holder().make(proxy=1)  # breaks
- name: a name that another class still has is no reason for doubt
  old: |
    class Engine:
        def execute(self): ...
    class Connection:
        def execute(self): ...
        def sort_rows(self, by=None): ...
    class Table:
        def sort_rows(self, ascending=True): ...
  new: |
    class Engine: ...
    class Connection:
        def execute(self): ...
        def sort_rows(self, by=None): ...
    class Table:
        def sort_rows(self, *, ascending=True): ...
  app: |
    import pkg
    pkg.Engine()
    def use(thing):
        thing.execute()
        thing.sort_rows("a")
- name: a stub's annotation leads to the class in the code, which has more names
  old:
    pkg/__init__.py: &coded |
      class Palette:
          def _fill(self): ...
      def palette():
          return Palette()
  new:
    pkg/__init__.py: *coded
    pkg/__init__.pyi: |
      class Palette: ...
      def palette() -> Palette: ...
  app: |
    import pkg
    pkg.palette()._fill()
- name: a loop may rebind a variable
  old: &flushing |
    class Client:
        def flush(self): ...
        def copy(self) -> "Client": ...
  new: &not-flushing |
    class Client:
        def copy(self) -> "Client": ...
  app: |
    from pkg import Client
    def in_a_later_round(paths):
        target = Client()
        for number, path in enumerate(paths):
            if number:
                target.flush()  # may-break
            target = open(path)
    def before_a_jump(paths):
        target = Client()
        for path in paths:
            if path:
                target = open(path)
                break
        target.flush()  # may-break
    def in_the_first_round(paths):
        target = Client()
        for path in paths:
            target.flush()  # breaks
            target = open(path)
    def to_the_same_class(paths):
        target = Client()
        while paths:
            if paths.pop():
                target = target.flush()  # breaks
            target = target.copy()
- name: another function may rebind a variable
  old: *flushing
  new: *not-flushing
  app:
    shared.py: |
      from pkg import Client
      client = None
      def connect():
          global client
          client = Client()
    main.py: |
      import shared
      from pkg import Client
      shared.connect()
      shared.client.flush()  # breaks
      log = Client()
      def to_file():
          global log
          log = open("log")
      to_file()
      log.flush()  # may-break
      def outer():
          target = Client()
          def swap():
              nonlocal target
              target = open("log")
          swap()
          target.flush()  # may-break
- name: a `type` statement is not evaluated, and tells a type
  python: [3, 12]
  old: |
    class Cursor: ...
    class Client:
        def flush(self): ...
    type Connection = Client | None
    def connect() -> Connection: ...
  new: |
    class Client: ...
    type Connection = Client | None
    def connect() -> Connection: ...
  app: |
    import pkg
    type Rows = list[pkg.Cursor]
    type Many = list[One]
    type One = pkg.Client
    def first[T: pkg.Cursor](rows: T, many: Many):
        many[0].flush()  # breaks
    pkg.connect().flush()  # breaks
- name: the type follows from a factory, a subscript, a union and an overridden method
  old:
    pkg/_face.py: |
      class Face:
          def size(self): ...
          def __getitem__(self, key):
              return self.__class__()
    pkg/__init__.py: &factories |
      from ._face import Face
      class Bold(Face): ...
      class Ruler:
          def size(self): ...
      def load(name):
          def make(path):
              return Face()
          try:
              return make(name)
          except OSError:
              return make("/fonts/" + name)
      class Writer:
          def write(self, face: Face, text): ...
  new:
    pkg/_face.py: |
      class Face:
          def __getitem__(self, key):
              return self.__class__()
    pkg/__init__.py: *factories
  app: |
    import pkg
    pkg.load("mono").size()  # breaks
    pkg.Face()[0].size()  # breaks
    def draw(faces: list[pkg.Face] | list[pkg.Bold], either: pkg.Face | pkg.Ruler):
        for face in faces:
            face.size()  # breaks
        either.size()  # may-break
    class Mine(pkg.Writer):
        def write(self, font, text):
            text.size()
            return font.size()  # breaks
- name: a marked method is now called with more
  old: |
    def listens(method):
        method.is_listener = True
        return method
    class Bus:
        def emit(self, name, event):
            getattr(self, name)(event)
  new: |
    def listens(method):
        method.is_listener = True
        return method
    class Bus:
        def emit(self, name, event):
            listener = getattr(self, name)
            listener(event, sender=self)
  app: |
    import pkg
    class Mine(pkg.Bus):
        @pkg.listens
        def narrow(self, event): ...  # may-break
        @pkg.listens
        def wide(self, event, **more): ...
        def unmarked(self, event): ...
- name: an annotation may state a class
  old: *flushing
  new: *not-flushing
  app: |
    import other, pkg
    Factory: type[pkg.Client] = other.factory()
    Factory().flush()  # breaks
- name: an iterator may give itself
  old: *flushing
  new: *not-flushing
  app: |
    import pkg
    class Rows:
        def __iter__(self):
            return self if self.is_open else iter([pkg.Client()])
    for client in Rows():
        client.flush()  # breaks
- name: an object holds a class of which only a base is declared
  old: |
    class _Row:
        registry = {}
        def __init__(self, **columns): self.columns = columns
    class Database:
        def __init__(self): self.Model = _Row
  new: |
    import elsewhere
    class _Declared: ...
    class Database:
        def __init__(self): self.Model = self._make()
        def _make(self) -> type[_Declared]: return elsewhere.make()
  app: |
    from pkg import Database
    db = Database()
    class User(db.Model): ...
    User(name="Ada")
    db.Model.registry
