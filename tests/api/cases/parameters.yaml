- name: positional-only and variadic parameters are renamed, which no caller can observe
  old:
    pkg/__init__.py: |
      def emit(x, /, *args, **kwargs):
          pass
  new:
    pkg/__init__.py: |
      def emit(event, /, *values, **options):
          pass
  expect: []
- name: an optional parameter is added at the end
  old:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5):
          pass
  new:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5, tag=None):
          pass
  expect: [parameter-added pkg.send(tag)]
- name: an optional parameter is inserted ahead of existing positional ones
  old:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5):
          pass
  new:
    pkg/__init__.py: |
      def send(message, tag=None, retries=0, timeout=5):
          pass
  expect: [parameter-added pkg.send(tag) breaking]
- name: a parameter keeps its place and default under a new name
  old:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5):
          pass
  new:
    pkg/__init__.py: |
      def send(message, attempts=0, timeout=5):
          pass
  expect: [parameter-renamed pkg.send(retries) -> attempts breaking]
- name: two positional parameters trade places
  old:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5):
          pass
  new:
    pkg/__init__.py: |
      def send(message, timeout=5, retries=0):
          pass
  expect: [parameter-reordered pkg.send breaking]
- name: the last parameter can no longer be passed by position
  old:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5):
          pass
  new:
    pkg/__init__.py: |
      def send(message, retries=0, *, timeout=5):
          pass
  expect: [parameter-kind-changed pkg.send(timeout) breaking]
- name: a required keyword is added
  old:
    pkg/__init__.py: |
      def send(message): ...
  new:
    pkg/__init__.py: |
      def send(message, *, to): ...
  expect: [parameter-added pkg.send(to) breaking]
- name: an optional keyword is inserted among keywords
  old:
    pkg/__init__.py: |
      def send(message, *, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(message, *, tag=None, timeout=5): ...
  expect: [parameter-added pkg.send(tag)]
- name: keywords are reordered
  old:
    pkg/__init__.py: |
      def send(*, tag=None, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(*, timeout=5, tag=None): ...
  expect: []
- name: an optional parameter is inserted before star args
  old:
    pkg/__init__.py: |
      def send(message, *rest): ...
  new:
    pkg/__init__.py: |
      def send(message, tag=None, *rest): ...
  expect: [parameter-added pkg.send(tag) breaking]
- name: an optional parameter is inserted before kwargs
  old:
    pkg/__init__.py: |
      def send(message, **options): ...
  new:
    pkg/__init__.py: |
      def send(message, tag=None, **options): ...
  expect: [parameter-added pkg.send(tag)]
- name: two parameters are inserted
  old:
    pkg/__init__.py: |
      def send(message, name=None): ...
  new:
    pkg/__init__.py: |
      def send(message, tag=None, cc=(), name=None): ...
  expect: [parameter-added pkg.send(tag) breaking, parameter-added pkg.send(cc) breaking]
- name: a parameter is removed from the middle
  old:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(message, timeout=5): ...
  expect: [parameter-removed pkg.send(retries) breaking]
- name: kwargs is added
  old:
    pkg/__init__.py: |
      def send(message): ...
  new:
    pkg/__init__.py: |
      def send(message, **options): ...
  expect: [parameter-added pkg.send(options)]
- name: kwargs is removed
  old:
    pkg/__init__.py: |
      def send(message, **options): ...
  new:
    pkg/__init__.py: |
      def send(message): ...
  expect: [parameter-removed pkg.send(options) breaking]
- name: star args is removed
  old:
    pkg/__init__.py: |
      def send(message, *rest): ...
  new:
    pkg/__init__.py: |
      def send(message): ...
  expect: [parameter-removed pkg.send(rest) breaking]
- name: a keyword may now be passed by position
  old:
    pkg/__init__.py: |
      def send(message, *, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(message, timeout=5): ...
  expect: [parameter-kind-changed pkg.send(timeout)]
- name: a parameter becomes positional only
  old:
    pkg/__init__.py: |
      def send(message): ...
  new:
    pkg/__init__.py: |
      def send(message, /): ...
  expect: [parameter-kind-changed pkg.send(message) breaking]
- name: a positional-only parameter may now be named
  old:
    pkg/__init__.py: |
      def send(message, /): ...
  new:
    pkg/__init__.py: |
      def send(message): ...
  expect: [parameter-kind-changed pkg.send(message)]
- name: two parameters become keyword only
  old:
    pkg/__init__.py: |
      def send(message, retries=0, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(message, *, retries=0, timeout=5): ...
  expect: [parameter-kind-changed pkg.send(retries) breaking, parameter-kind-changed pkg.send(timeout) breaking]
- name: a parameter gains a default
  old:
    pkg/__init__.py: |
      def send(message, timeout): ...
  new:
    pkg/__init__.py: |
      def send(message, timeout=5): ...
  expect: [default-changed pkg.send(timeout)]
- name: a keyword loses its default
  old:
    pkg/__init__.py: |
      def send(*, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(*, timeout): ...
  expect: [parameter-required pkg.send(timeout) breaking]
- name: a required parameter is renamed
  old:
    pkg/__init__.py: |
      def send(message, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(text, timeout=5): ...
  expect: [parameter-renamed pkg.send(message) -> text breaking]
- name: two parameters are renamed
  old:
    pkg/__init__.py: |
      def copy(src, dst): ...
  new:
    pkg/__init__.py: |
      def copy(source, target): ...
  expect: [parameter-renamed pkg.copy(src) -> source breaking, parameter-renamed pkg.copy(dst) -> target breaking]
- name: a keyword is renamed
  old:
    pkg/__init__.py: |
      def send(message, *, retries: int = 3): ...
  new:
    pkg/__init__.py: |
      def send(message, *, attempts: int = 3): ...
  expect: [parameter-renamed pkg.send(retries) -> attempts breaking]
- name: a keyword is replaced by an unrelated one
  old:
    pkg/__init__.py: |
      def send(message, *, retries: int = 3): ...
  new:
    pkg/__init__.py: |
      def send(message, *, tag: str = "x"): ...
  expect: [parameter-removed pkg.send(retries) breaking, parameter-added pkg.send(tag)]
- name: three parameters rotate
  old:
    pkg/__init__.py: |
      def send(a, b, c): ...
  new:
    pkg/__init__.py: |
      def send(c, a, b): ...
  expect: [parameter-reordered pkg.send breaking]
- name: a positional-only parameter is removed
  old:
    pkg/__init__.py: |
      def send(message, tag, /): ...
  new:
    pkg/__init__.py: |
      def send(message, /): ...
  expect: [parameter-removed pkg.send(tag) breaking]
- name: several things change in one signature
  old:
    pkg/__init__.py: |
      def send(message: str, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(message: bytes, timeout=10, *, tag=None): ...
  expect: [type-changed pkg.send(message) breaking, default-changed pkg.send(timeout), parameter-added pkg.send(tag)]
- name: a signature collapses into catch-alls
  old:
    pkg/__init__.py: |
      def send(message, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(*args, **kwargs): ...
  expect: [hidden pkg.send]
- name: a keyword is spelled out from kwargs
  old:
    pkg/__init__.py: |
      def send(message, **options): ...
  new:
    pkg/__init__.py: |
      def send(message, *, timeout=5, **options): ...
  expect: [parameter-added pkg.send(timeout)]
- name: a parameter is swallowed by kwargs
  old:
    pkg/__init__.py: |
      def send(message, timeout=5, **options): ...
  new:
    pkg/__init__.py: |
      def send(message, **options): ...
  expect: [parameter-removed pkg.send(timeout) breaking]
- name: a parameter is renamed and its default changes
  old:
    pkg/__init__.py: |
      def send(message, retries=0): ...
  new:
    pkg/__init__.py: |
      def send(message, attempts=1): ...
  expect: [parameter-removed pkg.send(retries) breaking, parameter-added pkg.send(attempts)]
- name: a parameter is renamed while another is appended
  old:
    pkg/__init__.py: |
      def send(message): ...
  new:
    pkg/__init__.py: |
      def send(text, tag=None): ...
  expect: [parameter-renamed pkg.send(message) -> text breaking, parameter-added pkg.send(tag)]
- name: star args is added before keywords
  old:
    pkg/__init__.py: |
      def send(message, *, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(message, *rest, timeout=5): ...
  expect: [parameter-added pkg.send(rest)]
- name: star args is inserted before an optional parameter
  old:
    pkg/__init__.py: |
      def send(message, timeout=5): ...
  new:
    pkg/__init__.py: |
      def send(message, *rest, timeout=5): ...
  expect:
    - parameter-added pkg.send(rest)
    - parameter-kind-changed pkg.send(timeout)
- name: a positional-only parameter is renamed as it becomes nameable
  old:
    pkg/__init__.py: |
      def send(x, /): ...
  new:
    pkg/__init__.py: |
      def send(message): ...
  expect: [parameter-kind-changed pkg.send(x)]
- name: a parameter with an underscore is added
  old:
    pkg/__init__.py: |
      def send(message): ...
  new:
    pkg/__init__.py: |
      def send(message, _depth=0): ...
  expect: []
- name: an unrelated switch in the place of another is no rename
  old:
    pkg/__init__.py: |
      class Runner:
          def __init__(self, name, colour: bool = True):
              self._colour = colour
          def run(self, job):
              text = str(job())
              return f"*{text}*" if self._colour else text
  new:
    pkg/__init__.py: |
      class Runner:
          def __init__(self, name, swallow_errors: bool = True):
              self._swallow_errors = swallow_errors
          def run(self, job):
              try:
                  return f"*{job()}*"
              except Exception:
                  if not self._swallow_errors:
                      raise
  expect:
    - parameter-removed pkg.Runner(colour) breaking
    - parameter-added pkg.Runner(swallow_errors)
- name: a parameter becomes keyword-only, and a new *args still takes it by position
  old:
    pkg/__init__.py: |
      def search(text, limit=10):
          return limit
  new:
    pkg/__init__.py: |
      def search(text, *args, limit=10):
          if args:
              (limit,) = args
          return limit
  expect:
    - parameter-kind-changed pkg.search(limit)
    - parameter-added pkg.search(args)
- name: a trailing optional parameter with a leading underscore, a speed trick that no caller passes, is dropped
  old:
    pkg/__init__.py: |
      def width(text, _len=len):
          pass
  new:
    pkg/__init__.py: |
      def width(text):
          pass
  expect: []
- name: a new field shifts only fields with an underscore
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Slot:
          title: str = ""
          _rank: int = 0
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Slot:
          title: str = ""
          bold: bool = False
          _rank: int = 0
  expect: [parameter-added pkg.Slot(bold)]
- name: two switches with a word in common are a rename
  old:
    pkg/__init__.py: |
      def send(data, verify_ssl=True): ...
  new:
    pkg/__init__.py: |
      def send(data, verify_tls=True): ...
  expect: [parameter-renamed pkg.send(verify_ssl) -> verify_tls breaking]
- name: a required parameter with an underscore is API
  old:
    pkg/__init__.py: |
      def send(data): ...
  new:
    pkg/__init__.py: |
      def send(data, _token): ...
  expect: [parameter-added pkg.send(_token) breaking]
- name: a parameter with an underscore still shifts a public one
  old:
    pkg/__init__.py: |
      def send(data, retries=3): ...
  new:
    pkg/__init__.py: |
      def send(data, _fast=False, retries=3): ...
  expect: [parameter-added pkg.send(_fast) breaking]
