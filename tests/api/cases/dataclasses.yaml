- name: a hand-written constructor becomes a dataclass with the same signature
  old:
    pkg/__init__.py: |
      class Job:
          def __init__(self, name: str, retries: int = 3):
              self.name = name
              self.retries = retries
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(eq=False, repr=False)
      class Job:
          name: str
          retries: int = 3
  expect: []
- name: a dataclass default changes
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
          retries: int = 5
  expect: [default-changed pkg.Job(retries)]
- name: a default factory is respelled
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          tags: list = field(default_factory=lambda: [])
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          tags: list = field(default_factory=list)
  expect: []
- name: a dataclass becomes keyword only
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(kw_only=True)
      class Job:
          name: str
  expect: [parameter-kind-changed pkg.Job(name) breaking]
- name: a KW_ONLY marker is inserted
  old:
    pkg/__init__.py: |
      from dataclasses import KW_ONLY, dataclass
      @dataclass
      class Job:
          name: str
          retries: int = 3
  new:
    pkg/__init__.py: |
      from dataclasses import KW_ONLY, dataclass
      @dataclass
      class Job:
          name: str
          _: KW_ONLY
          retries: int = 3
  expect: [parameter-kind-changed pkg.Job(retries) breaking]
- name: an InitVar is a parameter
  old:
    pkg/__init__.py: |
      from dataclasses import InitVar, dataclass
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import InitVar, dataclass
      @dataclass
      class Job:
          name: str
          seed: InitVar[int]
  expect: [parameter-added pkg.Job(seed) breaking]
- name: a dataclass becomes frozen
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(frozen=True)
      class Job:
          name: str
  expect: [kind-changed pkg.Job.name breaking]
- name: a dataclass with its own init keeps it
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(init=False)
      class Job:
          name: str
          def __init__(self, name): ...
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(init=False)
      class Job:
          name: str
          size: int
          def __init__(self, name): ...
  expect: [added pkg.Job.size]
- name: a dataclass gains post init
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
          def __post_init__(self):
              self.name = self.name.strip()
  expect: []
- name: a class loses the dataclass decorator
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(eq=False)
      class Job:
          retries: int = 3
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      class Job:
          retries: int = 3
  expect: [parameter-removed pkg.Job(retries) breaking]
- name: a default factory changes
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          tags: object = field(default_factory=list)
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass, field
      @dataclass
      class Job:
          tags: object = field(default_factory=dict)
  expect: [default-changed pkg.Job(tags)]
- name: a dataclass stops being ordered
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(order=True)
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
  expect:
    - removed pkg.Job.__lt__ breaking
    - removed pkg.Job.__le__ breaking
    - removed pkg.Job.__gt__ breaking
    - removed pkg.Job.__ge__ breaking
- name: a comparison comes from the dataclass
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Job:
          name: str
          def __lt__(self, other): ...
          def __le__(self, other): ...
          def __gt__(self, other): ...
          def __ge__(self, other): ...
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(order=True)
      class Job:
          name: str
  expect: []
- name: dataclass options come from a table
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(kw_only=True)
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      _OPTIONS = {"kw_only": True}
      @dataclass(**_OPTIONS)
      class Job:
          name: str
  expect: []
- name: the dataclass decorator is a partial
  old:
    pkg/__init__.py: |
      import dataclasses, functools
      @dataclasses.dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      import dataclasses, functools
      _record = functools.partial(dataclasses.dataclass, repr=False)
      @_record
      class Job:
          name: str
  expect: []
- name: the dataclass decorator is wrapped by the package
  old:
    pkg/__init__.py: |
      import dataclasses
      @dataclasses.dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      import dataclasses
      def _record(cls):
          return dataclasses.dataclass(cls, repr=False)
      @_record
      class Job:
          name: str
  expect: []
- name: a dataclass is made by a call
  old:
    pkg/__init__.py: |
      import dataclasses
      @dataclasses.dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      import dataclasses
      Job = dataclasses.make_dataclass("Job", [("name", str)])
  expect: [hidden pkg.Job]
- name: a quoted ClassVar is no parameter
  old:
    pkg/__init__.py: |
      import typing
      from dataclasses import dataclass
      @dataclass
      class Job:
          limit: typing.ClassVar[int] = 9
  new:
    pkg/__init__.py: |
      import typing
      from dataclasses import dataclass
      @dataclass
      class Job:
          limit: "typing.ClassVar[int]" = 9
  expect: []
- name: a dataclass that is no longer frozen is no longer hashable
  old:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass(frozen=True)
      class Point:
          x: int
  new:
    pkg/__init__.py: |
      from dataclasses import dataclass
      @dataclass
      class Point:
          x: int
  expect: [removed pkg.Point.__hash__ breaking]
