- name: a keyword that `**kwargs` hands on to a parameter still works
  old:
    pkg/__init__.py: |
      class Reply:
          def __init__(self, url, *, code=200, body=""):
              pass
      def stub(url, *, code=200, **options):
          return Reply(url, code=code, **options)
  new:
    pkg/__init__.py: |
      class Reply:
          def __init__(self, url, *, code=200, body=""):
              pass
      def stub(url, **options):
          return Reply(url, **options)
  expect: [parameter-removed pkg.stub(code)]
- name: '`**options: Unpack[...]` says in the source that `code=` is still taken'
  old:
    pkg/__init__.py: |
      from typing import TypedDict, Unpack
      class _Options(TypedDict, total=False):
          body: str
      def stub(url, *, code: int = 200, **options: Unpack[_Options]):
          pass
  new:
    pkg/__init__.py: |
      from typing import TypedDict, Unpack
      class _Options(TypedDict, total=False):
          body: str
          code: int
      def stub(url, **options: Unpack[_Options]):
          pass
  expect: [parameter-removed pkg.stub(code)]
- name: a keyword that `**kwargs` swallows is removed
  old:
    pkg/__init__.py: |
      def _open(path): ...
      def load(path, mode=None):
          return _open(path)
  new:
    pkg/__init__.py: |
      def _open(path): ...
      def load(path, **options):
          return _open(path, **options)
  expect:
    - parameter-added pkg.load(options)
    - parameter-removed pkg.load(mode) breaking
- name: a keyword is taken out of `**kwargs` by name
  old:
    pkg/__init__.py: |
      def load(path, *, mode=None):
          return mode
  new:
    pkg/__init__.py: |
      def load(path, **options):
          return options.pop("mode", None)
  expect:
    - parameter-added pkg.load(options)
    - parameter-removed pkg.load(mode)
- name: a function that only hands its arguments on has the parameters of its target
  old:
    pkg/__init__.py: |
      def _load(path, mode=None): ...
      def load(*args, **kwargs):
          return _load(*args, **kwargs)
  new:
    pkg/__init__.py: |
      def _load(path): ...
      def load(*args, **kwargs):
          return _load(*args, **kwargs)
  expect: [parameter-removed pkg.load(mode) breaking]

- name: an annotation shows where keywords and names have always gone
  old:
    pkg/__init__.py: |
      class _Channel:
          def prepare(self, body, encoding=None, priority=None): ...
      class Exchange:
          def __init__(self, channel):
              self._channel = channel
          def message(self, body, **options):
              options.setdefault("encoding", "utf-8")
              return self._channel.prepare(body, **options)
          def __getattr__(self, name):
              return getattr(self._channel, name)
  new:
    pkg/__init__.py: |
      class _Channel:
          def prepare(self, body, encoding=None, priority=None): ...
      class Exchange:
          def __init__(self, channel: _Channel):
              self._channel = channel
          def message(self, body, **options):
              options.setdefault("encoding", "utf-8")
              return self._channel.prepare(body, **options)
          def __getattr__(self, name):
              return getattr(self._channel, name)
  expect: []

- name: a keyword that public functions hand on is lost once, where it is declared
  both:
    pkg/__init__.py: |
      from ._core import request
      def get(url, **options):
          return request("GET", url, **options)
      def fetch(*args, **kwargs):
          return get(*args, **kwargs)
  old:
    pkg/_core.py: |
      def request(method, url, *, proxies=None, timeout=5): ...
  new:
    pkg/_core.py: |
      def request(method, url, *, timeout=5): ...
  expect: [parameter-removed pkg.request(proxies) breaking]

- name: the keys of a table that keywords are merged into are no parameters
  old:
    pkg/__init__.py: |
      def create(name, **options):
          return {"create": name, **options}
  new:
    pkg/__init__.py: |
      def create(name, **options):
          command = {"make": name}
          command.update(options)
          command["version"] = 2
          return command
  expect: []

- name: a keyword goes where it can no longer be followed
  old:
    pkg/__init__.py: |
      def load(path, **options):
          return options.pop("mode", None)
  new:
    pkg/__init__.py: |
      import otherlib
      def load(path, **options):
          return otherlib.load(path, **options)
  expect: [hidden pkg.load]

- name: a keyword that was popped becomes a parameter
  old:
    pkg/__init__.py: |
      def load(path, **options):
          return options.pop("mode", None)
  new:
    pkg/__init__.py: |
      def load(path, mode=None, **options):
          return mode
  expect: [parameter-added pkg.load(mode)]
- name: a function took `*args` only to refuse them
  old:
    pkg/__init__.py: |
      def load(path, *args):
          if args:
              raise TypeError("pass the options by keyword")
  new:
    pkg/__init__.py: "def load(path): ..."
  expect: [parameter-removed pkg.load(args)]
- name: keywords are sifted by their names on the way, and one of them becomes required
  both:
    pkg/__init__.py: |
      from ._impl import send as _send
      def send(*args, **kwargs):
          return _send(*args, **{key: value for key, value in kwargs.items() if not key.startswith("_")})
  old:
    pkg/_impl.py: "def send(data, retries=3): ..."
  new:
    pkg/_impl.py: "def send(data, retries): ..."
  expect: [parameter-required pkg.send(retries) breaking]
- name: a subclass's helper takes a new keyword, which is told on the nearest method alone
  both:
    pkg/__init__.py: "from ._zip import Archive"
    pkg/_base.py: |
      class Store:
          def open(self, path, **kwargs): return self._open(path, **kwargs)
          def touch(self, path, **kwargs): return self.open(path, **kwargs)
          def _open(self, path, **kwargs): raise NotImplementedError
  old:
    pkg/_zip.py: |
      from ._base import Store
      class Archive(Store):
          def _open(self, path): ...
  new:
    pkg/_zip.py: |
      from ._base import Store
      class Archive(Store):
          def _open(self, path, seek=0): ...
  expect: [parameter-added pkg.Archive.open(seek)]
- name: a function hands all of its arguments on, except in a dry run
  both:
    pkg/__init__.py: |
      import os as _os
      from ._impl import _send
      def send(data, *args, **kwargs):
          if _os.environ.get("DRY_RUN"):
              return None
          return _send(data, *args, **kwargs)
  old:
    pkg/_impl.py: |
      def _send(data, retries=3, timeout=None): ...
  new:
    pkg/_impl.py: |
      def _send(data, retries, timeout=None): ...
  expect: [parameter-required pkg.send(retries) breaking]
- name: a keyword is required, although a table or a test may give it the value of an older one
  both:
    pkg/__init__.py: |
      from ._impl import _send
      _ALIASES = {"tries": "retries"}
      def by_table(*args, **kwargs):
          return _send(*args, **{_ALIASES.get(key, key): value for key, value in kwargs.items()})
      def by_test(*args, **kwargs):
          tries = kwargs.pop("tries", None)
          if tries is not None:
              kwargs["retries"] = tries
          return _send(*args, **kwargs)
  old:
    pkg/_impl.py: |
      def _send(data, retries=3): ...
  new:
    pkg/_impl.py: |
      def _send(data, retries): ...
  expect: [parameter-required pkg.by_table(retries) breaking, parameter-required pkg.by_test(retries) breaking]
- name: what only one of two ways requires is not required
  old:
    pkg/__init__.py: |
      def _plain(name=None, **options): ...
      def make(size=None, *args, **kwargs):
          _plain(*args, **kwargs)
  new:
    pkg/__init__.py: |
      def _plain(name=None, **options): ...
      def _graph(name=None, *, inputs, **options): ...
      def make(size=None, *args, **kwargs):
          if _is_graph():
              _graph(*args, **kwargs)
          else:
              _plain(*args, **kwargs)
  expect: [parameter-added pkg.make(inputs)]
