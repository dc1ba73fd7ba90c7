- name: a public attribute set in the constructor becomes private
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
              self.idle = []
  new:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
              self._idle = []
  expect: [removed pkg.Pool.idle breaking]
- name: a method becomes a property, so existing calls fail
  old:
    pkg/__init__.py: |
      class Pool:
          def size(self):
              return 4
  new:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self):
              return 4
  expect: [kind-changed pkg.Pool.size breaking]
- name: an attribute becomes a property with a setter
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
  new:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self._size = 4
          @property
          def size(self):
              return self._size
          @size.setter
          def size(self, value):
              self._size = value
  expect: []
- name: a method becomes a property of a nested class
  old:
    pkg/__init__.py: |
      class Outer:
          class Inner:
              def size(self): ...
  new:
    pkg/__init__.py: |
      class Outer:
          class Inner:
              @property
              def size(self): ...
  expect: [kind-changed pkg.Outer.Inner.size breaking]
- name: a property becomes a method
  old:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
  new:
    pkg/__init__.py: |
      class Pool:
          def size(self): ...
  expect: [kind-changed pkg.Pool.size breaking]
- name: a setter is lost
  old:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
          @size.setter
          def size(self, value): ...
  new:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
  expect: [kind-changed pkg.Pool.size breaking]
- name: an attribute becomes read only
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
  new:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): return 4
  expect: [kind-changed pkg.Pool.size breaking]
- name: a property becomes an attribute
  old:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): return 4
  new:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
  expect: []
- name: a property becomes cached
  old:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
  new:
    pkg/__init__.py: |
      import functools
      class Pool:
          @functools.cached_property
          def size(self): ...
  expect: []
- name: an attribute becomes a cached property
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
  new:
    pkg/__init__.py: |
      from functools import cached_property
      class Pool:
          @cached_property
          def size(self): return 4
  expect: []
- name: a property call becomes decorators
  old:
    pkg/__init__.py: |
      class Pool:
          def _get(self): ...
          def _set(self, value): ...
          size = property(_get, _set)
  new:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
          @size.setter
          def size(self, value): ...
  expect: []
- name: a property call loses its setter
  old:
    pkg/__init__.py: |
      class Pool:
          def _get(self): ...
          def _set(self, value): ...
          size = property(_get, fset=_set)
  new:
    pkg/__init__.py: |
      class Pool:
          def _get(self): ...
          def _set(self, value): ...
          size = property(_get)
  expect: [kind-changed pkg.Pool.size breaking]
- name: a property is built with a descriptor of the package
  old:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
  new:
    pkg/__init__.py: |
      class _lazy:
          def __init__(self, function): self.function = function
          def __get__(self, instance, owner): return self.function(instance)
      class Pool:
          @_lazy
          def size(self): ...
  expect: []
- name: abstractproperty is modernised
  old:
    pkg/__init__.py: |
      import abc
      class Pool(abc.ABC):
          @abc.abstractproperty
          def size(self): ...
  new:
    pkg/__init__.py: |
      import abc
      class Pool(abc.ABC):
          @property
          @abc.abstractmethod
          def size(self): ...
  expect: []
- name: an attribute is set in a private method instead
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
  new:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self._reset()
          def _reset(self):
              self.size = 4
  expect: []
- name: attributes are set by tuple assignment
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x, y):
              self.x = x
              self.y = y
  new:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x, y):
              self.x, self.y = x, y
  expect: []
- name: an attribute moves to the class body
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
  new:
    pkg/__init__.py: |
      class Pool:
          size = 4
  expect: []
- name: attributes are set through object setattr
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x):
              self.x = x
  new:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x):
              object.__setattr__(self, "x", x)
  expect: []
- name: slots are added
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x):
              self.x = x
  new:
    pkg/__init__.py: |
      class Point:
          __slots__ = ("x",)
          def __init__(self, x):
              self.x = x
  expect: [kind-changed pkg.Point breaking]
- name: an attribute of another object is not a member
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self, owner):
              owner.pool = self
              self._owner = owner
  new:
    pkg/__init__.py: |
      class Pool:
          def __init__(self, owner):
              self._owner = owner
  expect: []
- name: a property gains a setter
  old:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
  new:
    pkg/__init__.py: |
      class Pool:
          @property
          def size(self): ...
          @size.setter
          def size(self, value): ...
  expect: []
- name: a subclass adds a setter and then loses it
  old:
    pkg/__init__.py: |
      class _Base:
          @property
          def size(self): ...
      class Pool(_Base):
          @_Base.size.setter
          def size(self, value): ...
  new:
    pkg/__init__.py: |
      class _Base:
          @property
          def size(self): ...
      class Pool(_Base):
          pass
  expect: [kind-changed pkg.Pool.size breaking]
- name: a cached property becomes a plain one
  old:
    pkg/__init__.py: |
      import functools
      class Pool:
          @functools.cached_property
          def size(self): ...
  new:
    pkg/__init__.py: |
      import functools
      class Pool:
          @property
          def size(self): ...
  expect: [kind-changed pkg.Pool.size breaking]
- name: a constructor's attribute is set by the private base
  old:
    pkg/__init__.py: |
      class Pool:
          def __init__(self):
              self.size = 4
  new:
    pkg/__init__.py: |
      class _Base:
          def __init__(self):
              self.size = 4
      class Pool(_Base):
          def __init__(self):
              super().__init__()
  expect: []
- name: attributes are set with setattr in a loop
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x, y):
              self.x = x
              self.y = y
  new:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x, y):
              for name, value in (("x", x), ("y", y)):
                  setattr(self, name, value)
  expect: []
- name: attributes are set through the instance dict
  old:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x):
              self.x = x
  new:
    pkg/__init__.py: |
      class Point:
          def __init__(self, x):
              self.__dict__.update(x=x)
  expect: []
- name: an attribute is set in new on another name
  old:
    pkg/__init__.py: |
      class Point:
          def __new__(cls, x):
              self = super().__new__(cls)
              self.x = x
              return self
  new:
    pkg/__init__.py: |
      class Point:
          def __new__(cls, x):
              point = super().__new__(cls)
              point.x = x
              return point
  expect: []
- name: a slot is removed
  old:
    pkg/__init__.py: |
      class Point:
          __slots__ = ("x", "y")
  new:
    pkg/__init__.py: |
      class Point:
          __slots__ = ("x",)
  expect: [removed pkg.Point.y breaking]
- name: a stored parameter is removed with its attribute
  old:
    pkg/__init__.py: |
      class Job:
          def __init__(self, name, retries=3):
              self.name = name
              self.retries = retries
  new:
    pkg/__init__.py: |
      class Job:
          def __init__(self, name):
              self.name = name
  expect: [parameter-removed pkg.Job(retries) breaking]
