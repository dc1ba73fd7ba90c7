- name: a dataclass field stays an attribute but is no longer a constructor parameter
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          name: str
          retries: int = 3
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          name: str
          retries: int = field(default=3, init=False)
  expect: [parameter-removed pkg.Job(retries) breaking]
- name: a plain class inherits its constructor from a private dataclass whose field loses its default
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Spec:
          name: str
          retries: int = 3
      class Job(_Spec):
          pass
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Spec:
          name: str
          retries: int
      class Job(_Spec):
          pass
  expect: [parameter-required pkg.Job(retries) breaking]
- name: a dataclass field is added
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
          retries: int = 3
  expect: [parameter-added pkg.Job(retries)]
- name: a dataclass field is removed
  old:
    pkg/__init__.py: |
      import dataclasses
      @dataclasses.dataclass
      class Job:
          name: str
          retries: int = 3
  new:
    pkg/__init__.py: |
      import dataclasses
      @dataclasses.dataclass
      class Job:
          name: str
  expect: [parameter-removed pkg.Job(retries) breaking]
- name: a dataclass field is renamed
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          retries: int = 3
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          attempts: int = 3
  expect: [parameter-renamed pkg.Job(retries) -> attempts breaking]
- name: a dataclass field changes type
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: bytes
  expect: [type-changed pkg.Job(name) breaking]
- name: dataclass fields are swapped
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
          owner: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          owner: str
          name: str
  expect: [parameter-reordered pkg.Job breaking]
- name: a dataclass default moves into field
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          retries: int = 3
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass(slots=True)
      class Job:
          retries: int = field(default=3, repr=False)
  expect: [kind-changed pkg.Job breaking]
- name: a field without a default loses its factory
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          tags: list = field(default_factory=list, repr=False)
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          tags: list = field(repr=False)
  expect: [parameter-required pkg.Job(tags) breaking]
- name: a class variable is no parameter
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      from typing import ClassVar
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      from typing import ClassVar
      @dataclass
      class Job:
          limit: ClassVar[int] = 9
          name: str
  expect: [added pkg.Job.limit]
- name: a field added to a base shifts the fields of its subclass
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Base:
          name: str
      @dataclass
      class Job(_Base):
          retries: int = 3
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Base:
          name: str
          owner: str = ""
      @dataclass
      class Job(_Base):
          retries: int = 3
  expect: [parameter-added pkg.Job(owner) breaking]
- name: a field of a public base changes once
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Base:
          retries: int = 3
      @dataclass
      class Job(Base):
          name: str = ""
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Base:
          retries: int = 5
      @dataclass
      class Job(Base):
          name: str = ""
  expect: [default-changed pkg.Base(retries)]
- name: a redeclared field keeps its place
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Base:
          name: str = ""
          retries: int = 3
      @dataclass
      class Job(_Base):
          owner: str = ""
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Base:
          name: str = ""
          retries: int = 3
      @dataclass
      class Job(_Base):
          name: str = ""
          owner: str = ""
  expect: []
- name: a dataclass_transform decorator makes fields
  old:
    pkg/__init__.py: |
      import dataclasses, typing
      @typing.dataclass_transform()
      def _model(cls):
          return dataclasses.dataclass(cls)
      @_model
      class Job:
          retries: int = 3
  new:
    pkg/__init__.py: |
      import dataclasses, typing
      @typing.dataclass_transform()
      def _model(cls):
          return dataclasses.dataclass(cls)
      @_model
      class Job:
          retries: int
  expect: [parameter-required pkg.Job(retries) breaking]
- name: a subclass gives an inherited field a new default
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Base:
          retries: int = 3
      @dataclass
      class Job(_Base):
          name: str = ""
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class _Base:
          retries: int = 3
      @dataclass
      class Job(_Base):
          retries: int = 5
          name: str = ""
  expect: [default-changed pkg.Job(retries)]
- name: a keyword-only field is inserted first
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          tag: str = field(default="", kw_only=True)
          name: str
  expect: [parameter-added pkg.Job(tag)]
