- name: a class becomes final
  old:
    pkg/__init__.py: |
      class Reporter: ...
  new:
    pkg/__init__.py: |
      from typing import final
      @final
      class Reporter: ...
  expect: [kind-changed pkg.Reporter breaking]
- name: slots are added below a base that has a dict
  old:
    pkg/__init__.py: |
      class _Base: ...
      class Token(_Base): ...
  new:
    pkg/__init__.py: |
      class _Base: ...
      class Token(_Base):
          __slots__ = ('_text',)
  expect: []
- name: a mixin gains empty slots
  old:
    pkg/__init__.py: |
      class Mixin: ...
  new:
    pkg/__init__.py: |
      class Mixin:
          __slots__ = ()
  expect: []
- name: an exception gains a constructor that needs a keyword
  old:
    pkg/__init__.py: |
      class QuotaError(Exception):
          pass
  new:
    pkg/__init__.py: |
      class QuotaError(Exception):
          def __init__(self, *args, status): ...
  expect: [parameter-added pkg.QuotaError(status) breaking]
- name: an exception gains a constructor that needs its message
  old:
    pkg/__init__.py: |
      class QuotaError(Exception):
          pass
  new:
    pkg/__init__.py: |
      class QuotaError(Exception):
          def __init__(self, message, status=None): ...
  expect: []
- name: a dict gains a constructor that needs a path
  old:
    pkg/__init__.py: |
      class Config(dict): ...
  new:
    pkg/__init__.py: |
      class Config(dict):
          def __init__(self, path): ...
  expect: [parameter-added pkg.Config(path) breaking]
- name: an attribute keeps only its annotation
  old:
    pkg/__init__.py: |
      class Page:
          template = None
  new:
    pkg/__init__.py: |
      class Page:
          template: str
  expect: [removed pkg.Page.template breaking]
- name: the constructor now gives an attribute its value
  old:
    pkg/__init__.py: |
      class Page:
          template = None
  new:
    pkg/__init__.py: |
      class Page:
          template: str
          def __init__(self):
              self.template = None
  expect: []
- name: a base now gives an attribute its value
  old:
    pkg/__init__.py: |
      class Page:
          template = None
  new:
    pkg/__init__.py: |
      class _Base:
          template = None
      class Page(_Base):
          template: str
  expect: []
- name: a listed constant keeps only its annotation
  old:
    pkg/__init__.py: |
      __all__ = ['LIMIT']
      LIMIT = 3
  new:
    pkg/__init__.py: |
      __all__ = ['LIMIT']
      LIMIT: int
  expect: [removed pkg.LIMIT breaking]
- name: a method that is there to be overridden is passed more
  old:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch)
          def score(self, batch):
              """Override this to score differently."""
  new:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch, 2)
          def score(self, batch, weight=None):
              """Override this to score differently."""
  expect: [parameter-added pkg.Coach.score(weight) breaking]
- name: such a method gains a parameter that its class does not pass
  old:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch)
          def score(self, batch):
              """Override this to score differently."""
  new:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch)
          def score(self, batch, weight=None):
              """Override this to score differently."""
  expect: [parameter-added pkg.Coach.score(weight)]
- name: the class falls back on the old call
  old:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch)
          def score(self, batch):
              """Override this to score differently."""
  new:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch, weight=2) if batch else self.score(batch)
          def score(self, batch, weight=None):
              """Override this to score differently."""
  expect: [parameter-added pkg.Coach.score(weight)]
- name: an ordinary method is passed more
  old:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch)
          def score(self, batch):
              """Scores."""
  new:
    pkg/__init__.py: |
      class Coach:
          def run(self, batch):
              return self.score(batch, weight=2)
          def score(self, batch, weight=None):
              """Scores."""
  expect: [parameter-added pkg.Coach.score(weight)]
- name: a metaclass had made the class final
  old:
    pkg/__init__.py: |
      class _Final(type):
          def __new__(cls, *args): ...
      class Lock(metaclass=_Final): ...
  new:
    pkg/__init__.py: |
      from typing import final
      @final
      class Lock: ...
  expect: []
