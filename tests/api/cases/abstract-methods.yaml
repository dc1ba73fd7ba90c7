- name: every subclass stops instantiating
  old:
    pkg/__init__.py: |
      import abc
      class Store(abc.ABC):
          @abc.abstractmethod
          def load(self, key): ...
  new:
    pkg/__init__.py: |
      import abc
      class Store(abc.ABC):
          @abc.abstractmethod
          def load(self, key): ...
          @abc.abstractmethod
          def drop(self, key): ...
  expect: [added pkg.Store.drop breaking]
- name: a method loses its body, so subclasses that relied on it stop instantiating
  old:
    pkg/__init__.py: |
      from abc import ABC
      class Store(ABC):
          def close(self):
              pass
  new:
    pkg/__init__.py: |
      from abc import ABC, abstractmethod
      class Store(ABC):
          @abstractmethod
          def close(self): ...
  expect: [kind-changed pkg.Store.close breaking]
- name: an abstract method that gets a body breaks nobody
  old:
    pkg/__init__.py: |
      import abc
      class Store(abc.ABC):
          @abc.abstractmethod
          def get(self): ...
  new:
    pkg/__init__.py: |
      import abc
      class Store(abc.ABC):
          def get(self): ...
  expect: []
- name: a new class may have abstract methods
  old:
    pkg/__init__.py: |
      import abc
  new:
    pkg/__init__.py: |
      import abc
      class Store(abc.ABC):
          @abc.abstractmethod
          def get(self): ...
  expect: [added pkg.Store]
- name: '`ABC` as a base is only a way to get its metaclass'
  old:
    pkg/__init__.py: |
      import abc
      class Store(abc.ABC):
          def get(self): ...
  new:
    pkg/__init__.py: |
      import abc
      class Store(metaclass=abc.ABCMeta):
          def get(self): ...
  expect: []
