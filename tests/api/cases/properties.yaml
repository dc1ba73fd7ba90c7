- name: a decorator that sounds like a property and wraps a method
  both:
    pkg/_marks.py: |
      import functools
      def readonly_property(method):
          @functools.wraps(method)
          def wrapper(*args, **kwargs):
              return method(*args, **kwargs)
          return wrapper
  old:
    pkg/__init__.py: |
      class Curve:
          def median(self, method="exact"): ...
  new:
    pkg/__init__.py: |
      from ._marks import readonly_property as _readonly_property
      from otherlib import check_property
      class Curve:
          @check_property
          @_readonly_property
          def median(self): ...
  expect: [parameter-removed pkg.Curve.median(method) breaking]
- name: decorators that return a property, whatever they are called
  old:
    pkg/__init__.py: |
      class Curve:
          def a(self): ...
          def b(self): ...
          def c(self): ...
          def d(self): ...
  new:
    pkg/__init__.py: |
      import functools
      def _once(method):
          made = property(functools.cache(method))
          return made
      def _logged(method):
          @property
          def getter(self):
              return method(self)
          return getter
      def _kept(seconds):
          def decorate(method):
              return _once(method)
          return decorate
      class _method_result:
          def __init__(self, method): self._method = method
          def __get__(self, instance, owner): return self._method(instance)
      class Curve:
          @_once
          def a(self): ...
          @_logged
          def b(self): ...
          @_kept(5)
          def c(self): ...
          @_method_result
          def d(self): ...
  expect:
    - kind-changed pkg.Curve.a breaking
    - kind-changed pkg.Curve.b breaking
    - kind-changed pkg.Curve.c breaking
    - kind-changed pkg.Curve.d breaking
- name: a descriptor that binds its function leaves a method
  old:
    pkg/__init__.py: |
      class Curve:
          def median(self, method): ...
  new:
    pkg/__init__.py: |
      class _either_property:
          def __init__(self, function): self._function = function
          def __get__(self, instance, owner):
              return self._function.__get__(instance or owner)
      class Curve:
          @_either_property
          def median(self, method): ...
  expect: []
- name: a setter shows that another distribution's decorator makes a property
  old:
    pkg/__init__.py: |
      class Curve:
          size = None
  new:
    pkg/__init__.py: |
      from otherlib import observed
      class Curve:
          @observed
          def size(self): ...
          @size.setter
          def size(self, value): ...
  expect: []
- name: a subclass of classmethod leaves a method
  old:
    pkg/__init__.py: |
      class View:
          def build(self, **options): ...
  new:
    pkg/__init__.py: |
      class _only_on_class(classmethod):
          def __get__(self, instance, owner=None):
              return super().__get__(instance, owner)
      class View:
          @_only_on_class
          def build(cls, **options): ...
  expect: []
