- name: the redundant object base is removed, as pyupgrade does
  old:
    pkg/__init__.py: |
      class Token(object):
          pass
  new:
    pkg/__init__.py: |
      class Token:
          pass
  expect: []
- name: an exception stops being a ValueError, so existing except clauses miss it
  old:
    pkg/__init__.py: |
      class ParseError(ValueError):
          pass
  new:
    pkg/__init__.py: |
      class ParseError(Exception):
          pass
  expect: [base-removed pkg.ParseError breaking]
- name: a private base is renamed
  old:
    pkg/__init__.py: |
      class _Base:
          def run(self): ...
      class Job(_Base): ...
  new:
    pkg/__init__.py: |
      class _Core:
          def run(self): ...
      class Job(_Core): ...
  expect: []
- name: a private base is inlined
  old:
    pkg/__init__.py: |
      class _Base:
          def run(self): ...
      class Job(_Base): ...
  new:
    pkg/__init__.py: |
      class Job:
          def run(self): ...
  expect: []
- name: a public base is dropped
  old:
    pkg/__init__.py: |
      class Error(Exception): ...
      class ParseError(Error): ...
  new:
    pkg/__init__.py: |
      class Error(Exception): ...
      class ParseError(Exception): ...
  expect: [base-removed pkg.ParseError breaking]
- name: a base is inserted in between
  old:
    pkg/__init__.py: |
      class ParseError(ValueError): ...
  new:
    pkg/__init__.py: |
      class Error(ValueError): ...
      class ParseError(Error): ...
  expect: [added pkg.Error]
- name: a base is narrowed to its subclass
  old:
    pkg/__init__.py: |
      class Missing(LookupError): ...
  new:
    pkg/__init__.py: |
      class Missing(KeyError): ...
  expect: []
- name: a base is widened to its parent
  old:
    pkg/__init__.py: |
      class Missing(KeyError): ...
  new:
    pkg/__init__.py: |
      class Missing(LookupError): ...
  expect: [base-removed pkg.Missing breaking]
- name: IOError is spelled OSError
  old:
    pkg/__init__.py: |
      class ReadError(IOError): ...
  new:
    pkg/__init__.py: |
      class ReadError(OSError): ...
  expect: []
- name: a lost base is reported once
  old:
    pkg/__init__.py: |
      class Error(ValueError): ...
      class ParseError(Error): ...
  new:
    pkg/__init__.py: |
      class Error(Exception): ...
      class ParseError(Error): ...
  expect: [base-removed pkg.Error breaking]
- name: a private base loses a standard base
  old:
    pkg/__init__.py: |
      class _Error(ValueError): ...
      class ParseError(_Error): ...
  new:
    pkg/__init__.py: |
      class _Error(Exception): ...
      class ParseError(_Error): ...
  expect: [base-removed pkg.ParseError breaking]
- name: a dropped base does not list its members
  old:
    pkg/__init__.py: |
      class Table(dict):
          def show(self): ...
  new:
    pkg/__init__.py: |
      class Table(object):
          def show(self): ...
  expect: [base-removed pkg.Table breaking]
- name: a base of another distribution is imported another way
  old:
    pkg/__init__.py: |
      import yaml
      class Loader(yaml.SafeLoader): ...
  new:
    pkg/__init__.py: |
      from yaml import SafeLoader as _SafeLoader
      class Loader(_SafeLoader): ...
  expect: []
- name: a base of another distribution is dropped
  old:
    pkg/__init__.py: |
      import yaml
      class Loader(yaml.SafeLoader): ...
  new:
    pkg/__init__.py: |
      import yaml
      class Loader: ...
  expect: [base-removed pkg.Loader breaking]
- name: a typing base becomes its collections counterpart
  old:
    pkg/__init__.py: |
      from typing import Mapping
      class Table(Mapping[str, int]): ...
  new:
    pkg/__init__.py: |
      from collections.abc import Mapping
      class Table(Mapping[str, int]): ...
  expect: []
- name: a typing alias base becomes the builtin
  old:
    pkg/__init__.py: |
      from typing import Dict
      class Table(Dict[str, int]): ...
  new:
    pkg/__init__.py: |
      class Table(dict[str, int]): ...
  expect: []
- name: a class becomes generic
  old:
    pkg/__init__.py: |
      class Box:
          def get(self): ...
  new:
    pkg/__init__.py: |
      from typing import Generic, TypeVar
      _T = TypeVar("_T")
      class Box(Generic[_T]):
          def get(self): ...
  expect: []
- name: the ABC metaclass becomes a base
  old:
    pkg/__init__.py: |
      import abc
      class Shape(metaclass=abc.ABCMeta):
          def draw(self): ...
  new:
    pkg/__init__.py: |
      import abc
      class Shape(abc.ABC):
          def draw(self): ...
  expect: []
- name: six with_metaclass is modernised
  old:
    pkg/__init__.py: |
      import six
      import abc
      class Base:
          def run(self): ...
      class Job(six.with_metaclass(abc.ABCMeta, Base)): ...
  new:
    pkg/__init__.py: |
      import abc
      class Base:
          def run(self): ...
      class Job(Base, metaclass=abc.ABCMeta): ...
  expect: []
- name: a public base is renamed and keeps its old name
  old:
    pkg/__init__.py: |
      class Base:
          def run(self): ...
      class Job(Base): ...
  new:
    pkg/__init__.py: |
      class BaseJob:
          def run(self): ...
      Base = BaseJob
      class Job(BaseJob): ...
  expect: [added pkg.BaseJob]
- name: a thread's run is deleted
  old:
    pkg/__init__.py: |
      import threading
      class Worker(threading.Thread):
          def stop(self): ...
          def run(self): ...
  new:
    pkg/__init__.py: |
      import threading
      class Worker(threading.Thread):
          def stop(self): ...
  expect: []
- name: an exception's forwarding constructor is deleted
  old:
    pkg/__init__.py: |
      class Error(Exception):
          def __init__(self, *args):
              super().__init__(*args)
  new:
    pkg/__init__.py: |
      class Error(Exception):
          pass
  expect: []
- name: a class gains a public mixin
  old:
    pkg/__init__.py: |
      class Closing:
          def close(self): ...
      class File:
          def read(self): ...
  new:
    pkg/__init__.py: |
      class Closing:
          def close(self): ...
      class File(Closing):
          def read(self): ...
  expect: [added pkg.File.close]
- name: a class loses a private mixin
  old:
    pkg/__init__.py: |
      class _Closing:
          def close(self): ...
      class File(_Closing):
          def read(self): ...
  new:
    pkg/__init__.py: |
      class _Closing:
          def close(self): ...
      class File:
          def read(self): ...
  expect: [removed pkg.File.close breaking]
- name: a class inherits from an import of its own name
  both:
    pkg/__init__.py: |
      from ._core import Job
      class Job(Job): ...
  old:
    pkg/_core.py: |
      class Job:
          def run(self): ...
  new:
    pkg/_core.py: |
      class Job:
          def run(self, task): ...
  expect: [parameter-added pkg.Job.run(task) breaking]
- name: an exception's base is swapped for another public class of the same last name
  both:
    pkg/__init__.py: ""
    pkg/disk.py: |
      class Error(Exception):
          pass
    pkg/net.py: |
      class Error(Exception):
          pass
  old:
    pkg/sync.py: |
      from . import disk, net
      class Stale(disk.Error):
          pass
  new:
    pkg/sync.py: |
      from . import disk, net
      class Stale(net.Error):
          pass
  expect: [base-removed pkg.sync.Stale breaking]
- name: a private base becomes generic, and the public subclass binds the variable to the type that it had before
  old:
    pkg/__init__.py: |
      class _Span:
          def __init__(self, low: float):
              pass
      class Interval(_Span):
          pass
  new:
    pkg/__init__.py: |
      from typing import Generic, TypeVar
      _N = TypeVar("_N")
      class _Span(Generic[_N]):
          def __init__(self, low: _N):
              pass
      class Interval(_Span[float]):
          pass
  expect: []
- name: a method goes while the class gains a base that source does not show
  old:
    pkg/__init__.py: |
      class Client:
          def send(self, data): ...
  new:
    pkg/__init__.py: |
      import _native
      class Client(_native.make_base()): ...
  expect: [hidden pkg.Client, hidden pkg.Client.send]
- name: a base is made by calling its metaclass, and its subclass gains a method
  old:
    pkg/__init__.py: |
      class _Meta(type): ...
      class Range(_Meta("Strict", (object,), {})):
          def add(self, cell): ...
  new:
    pkg/__init__.py: |
      class _Meta(type): ...
      class Range(metaclass=_Meta):
          def add(self, cell): ...
          def sorted(self): ...
  expect: [added pkg.Range.sorted]
