- name: a function that returned a list becomes a generator
  old:
    pkg/__init__.py: |
      def words(text):
          found = []
          for word in text.split():
              found.append(word)
          return found
  new:
    pkg/__init__.py: |
      def words(text):
          yield from text.split()
  expect: [kind-changed pkg.words breaking]
- name: a function that returned an iterator becomes a generator
  old:
    pkg/__init__.py: |
      def words(text):
          return iter(text.split())
  new:
    pkg/__init__.py: |
      def words(text):
          yield from text.split()
  expect: []
- name: a decorator collects what the new generator yields
  old:
    pkg/__init__.py: |
      def words(text):
          found = []
          for word in text.split():
              found.append(word)
          return found
  new:
    pkg/__init__.py: |
      from other import to_list
      @to_list
      def words(text):
          yield from text.split()
  expect: []
- name: a context manager loses its decorator
  old:
    pkg/__init__.py: |
      import contextlib
      @contextlib.contextmanager
      def session():
          yield 1
  new:
    pkg/__init__.py: |
      def session():
          yield 1
  expect: [kind-changed pkg.session breaking]
- name: a context manager is now made by a class
  old:
    pkg/__init__.py: |
      import contextlib
      @contextlib.contextmanager
      def session():
          yield 1
  new:
    pkg/__init__.py: |
      class _Session:
          def __enter__(self): ...
          def __exit__(self, *error): ...
      def session():
          return _Session()
  expect: []
- name: a function now only raises
  old:
    pkg/__init__.py: |
      def shrink(image):
          return image[::2]
  new:
    pkg/__init__.py: |
      def shrink(image):
          message = 'gone'
          raise RuntimeError(message)
  expect: [removed pkg.shrink breaking]
- name: a function now only calls one that raises
  old:
    pkg/__init__.py: |
      def shrink(image):
          return image[::2]
  new:
    pkg/__init__.py: |
      def _gone(name):
          raise RuntimeError(name)
      def shrink(image):
          _gone('shrink')
  expect: [removed pkg.shrink breaking]
- name: a function raises at its end if nothing was returned
  old:
    pkg/__init__.py: |
      def shrink(image):
          return image[::2]
  new:
    pkg/__init__.py: |
      def shrink(image):
          if image:
              return image[::2]
          raise ValueError
  expect: []
- name: a method is left to subclasses
  old:
    pkg/__init__.py: |
      class Store:
          def load(self):
              pass
  new:
    pkg/__init__.py: |
      class Store:
          def load(self):
              raise NotImplementedError
  expect: []
- name: a class gives way to an object that raises when it is called
  old:
    pkg/__init__.py: |
      class Chat:
          def create(self): ...
  new:
    pkg/__init__.py: |
      class _Gone:
          def __call__(self, *args, **kwargs):
              raise RuntimeError('gone')
      Chat = _Gone()
  expect: [removed pkg.Chat breaking]
- name: a constructor now only raises
  old:
    pkg/__init__.py: |
      class Key:
          def __init__(self): ...
  new:
    pkg/__init__.py: |
      class Key:
          def __init__(self):
              raise TypeError('use load()')
  expect: [kind-changed pkg.Key breaking]
- name: a function that never returns says so with an error
  old:
    pkg/__init__.py: |
      def serve():
          _loop()
  new:
    pkg/__init__.py: |
      def serve():
          _loop()
          raise AssertionError('unreachable')
  expect: []
- name: a method that was left to subclasses raises another error
  old:
    pkg/__init__.py: |
      class Store:
          def load(self):
              raise NotImplementedError
  new:
    pkg/__init__.py: |
      class Store:
          def load(self):
              raise TypeError('not here')
  expect: []
- name: a function that filled a list and returned it from a block becomes a generator
  old:
    pkg/__init__.py: |
      def lines(path):
          found = []
          with open(path) as file:
              found.extend(file)
              return found
  new:
    pkg/__init__.py: |
      def lines(path):
          yield from open(path)
  expect: [kind-changed pkg.lines breaking]
- name: a function that always raised through a helper now does so itself
  old:
    pkg/__init__.py: |
      def _reraise(error):
          if error.__traceback__:
              raise error.with_traceback(None)
          raise error
      def fail(error):
          import sys
          _reraise(error)
  new:
    pkg/__init__.py: |
      def fail(error):
          raise error
  expect: []
