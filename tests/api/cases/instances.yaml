- name: a public name is an instance of a private class with __call__, which loses a parameter
  old:
    pkg/__init__.py: |
      class _Rounder:
          def __init__(self, step):
              self._step = step
          def __call__(self, value, upward=False):
              return value // self._step * self._step
      to_tens = _Rounder(10)
  new:
    pkg/__init__.py: |
      class _Rounder:
          def __init__(self, step):
              self._step = step
          def __call__(self, value):
              return value // self._step * self._step
      to_tens = _Rounder(10)
  expect: [parameter-removed pkg.to_tens(upward) breaking]
- name: the whole API is one exported instance of a class in a private module
  both:
    pkg/__init__.py: |
      from ._journal import Journal as _Journal
      __all__ = ["journal"]
      journal = _Journal()
  old:
    pkg/_journal.py: |
      class Journal:
          def write(self, text):
              pass
  new:
    pkg/_journal.py: |
      class Journal:
          def write(self, text, level):
              pass
  expect: [parameter-added pkg.journal.write(level) breaking]
- name: users call `client.jobs.cancel()`. The class is reached only through a public property's annotation
  both:
    pkg/__init__.py: |
      from ._client import Client
  old:
    pkg/_client.py: |
      class Jobs:
          def start(self, name):
              pass
          def cancel(self, name):
              pass
      class Client:
          @property
          def jobs(self) -> Jobs:
              return Jobs()
  new:
    pkg/_client.py: |
      class Jobs:
          def start(self, name):
              pass
      class Client:
          @property
          def jobs(self) -> Jobs:
              return Jobs()
  expect: [removed pkg.Client.jobs.cancel breaking]
- name: two instances of one private class report its change once
  old:
    pkg/__init__.py: |
      class _Logger:
          def add(self, sink): ...
      log = _Logger()
      logger = _Logger()
  new:
    pkg/__init__.py: |
      class _Logger:
          def add(self, sink, level): ...
      log = _Logger()
      logger = _Logger()
  expect: [parameter-added pkg.log.add(level) breaking]
- name: an instance of a public class reports its change on the class
  old:
    pkg/__init__.py: |
      class Logger:
          def add(self, sink): ...
      log = Logger()
  new:
    pkg/__init__.py: |
      class Logger:
          def add(self, sink, level): ...
      log = Logger()
  expect: [parameter-added pkg.Logger.add(level) breaking]
- name: the private class of an instance is renamed
  old:
    pkg/__init__.py: |
      class _Logger:
          def add(self, sink): ...
      log = _Logger()
  new:
    pkg/__init__.py: |
      class _Log:
          def add(self, sink): ...
      log = _Log()
  expect: []
- name: the constructor sets a function of the module
  old:
    pkg/__init__.py: |
      def _send(data, retries=3): ...
      class Client:
          def __init__(self):
              self.send = _send
          def _bind(self):
              self.post = _send
  new:
    pkg/__init__.py: |
      def _send(data): ...
      class Client:
          def __init__(self):
              self.send = _send
          def _bind(self):
              self.post = _send
  expect: [parameter-removed pkg.Client.send(retries) breaking]
- name: a helper of the constructor sets a function of the module
  old:
    pkg/__init__.py: |
      def _send(data, retries=3): ...
      class Client:
          def __init__(self):
              self._bind()
          def _bind(self):
              self.post = _send
  new:
    pkg/__init__.py: |
      def _send(data): ...
      class Client:
          def __init__(self):
              self._bind()
          def _bind(self):
              self.post = _send
  expect: [parameter-removed pkg.Client.post(retries) breaking]
