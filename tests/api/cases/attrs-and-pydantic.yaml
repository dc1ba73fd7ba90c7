- name: a hand-written constructor becomes an attrs class with the same signature
  old:
    pkg/__init__.py: |
      class Job:
          def __init__(self, name: str, retries: int = 3):
              self.name = name
              self.retries = retries
  new:
    pkg/__init__.py: |
      import attrs
      @attrs.define(eq=False, repr=False, slots=False)
      class Job:
          name: str
          retries: int = attrs.field(default=3)
  expect: []
- name: a pydantic model field loses its default
  old:
    pkg/__init__.py: |
      from pydantic import BaseModel
      class Job(BaseModel):
          name: str
          retries: int = 3
  new:
    pkg/__init__.py: |
      from pydantic import BaseModel
      class Job(BaseModel):
          name: str
          retries: int
  expect: [parameter-required pkg.Job(retries) breaking]
- name: old attrs becomes new attrs
  old:
    pkg/__init__.py: |
      import attr
      @attr.s
      class Job:
          name = attr.ib()
          retries = attr.ib(default=3)
  new:
    pkg/__init__.py: |
      import attrs
      @attrs.define(slots=False)
      class Job:
          name: str
          retries: int = 3
  expect: []
- name: attrs becomes a dataclass
  old:
    pkg/__init__.py: |
      import attr
      @attr.s(auto_attribs=True)
      class Job:
          name: str
          tags: list = attr.Factory(list)
  new:
    pkg/__init__.py: |
      import dataclasses
      @dataclasses.dataclass
      class Job:
          name: str
          tags: list = dataclasses.field(default_factory=list)
  expect: []
- name: a private attrs field is a parameter without its underscore
  old:
    pkg/__init__.py: |
      import attrs
      @attrs.define
      class Job:
          _token: str = ""
  new:
    pkg/__init__.py: |
      import attrs
      @attrs.define
      class Job:
          _token: str
  expect: [parameter-required pkg.Job(token) breaking]
- name: an attrs field is renamed behind an alias
  old:
    pkg/__init__.py: |
      import attrs
      @attrs.define
      class Job:
          _token: str
  new:
    pkg/__init__.py: |
      import attrs
      @attrs.define
      class Job:
          _secret: str = attrs.field(alias="token")
  expect: []
- name: an attrs default comes from a decorator
  old:
    pkg/__init__.py: |
      import attrs
      @attrs.define
      class Job:
          tags: list = attrs.field(factory=list)
  new:
    pkg/__init__.py: |
      import attrs
      @attrs.define
      class Job:
          tags: list = attrs.field()
          @tags.default
          def _tags(self): return []
  expect: []
- name: an attrs field becomes keyword only
  old:
    pkg/__init__.py: |
      import attr
      @attr.s
      class Job:
          name = attr.ib()
  new:
    pkg/__init__.py: |
      import attr
      @attr.s
      class Job:
          name = attr.ib(kw_only=True)
  expect: [parameter-kind-changed pkg.Job(name) breaking]
- name: an annotation is no field in old attrs
  old:
    pkg/__init__.py: |
      import attr
      @attr.s
      class Job:
          name = attr.ib()
  new:
    pkg/__init__.py: |
      import attr
      @attr.s
      class Job:
          name = attr.ib()
          limit: int = 9
  expect: [added pkg.Job.limit]
- name: a pydantic field is inserted
  old:
    pkg/__init__.py: |
      from pydantic import BaseModel
      class Job(BaseModel):
          name: str
  new:
    pkg/__init__.py: |
      from pydantic import BaseModel
      class Job(BaseModel):
          owner: str = ""
          name: str
  expect: [parameter-added pkg.Job(owner)]
- name: pydantic fields are reordered
  old:
    pkg/__init__.py: |
      import pydantic
      class Job(pydantic.BaseModel):
          name: str
          owner: str
  new:
    pkg/__init__.py: |
      import pydantic
      class Job(pydantic.BaseModel):
          owner: str
          name: str
  expect: []
- name: a pydantic default moves into Field
  old:
    pkg/__init__.py: |
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          name: str
          retries: int = 3
  new:
    pkg/__init__.py: |
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          name: str = Field(..., description="What to call it.")
          retries: int = Field(3, ge=0)
  expect: []
- name: a pydantic Field loses its default
  old:
    pkg/__init__.py: |
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          retries: int = Field(default=3, ge=0)
  new:
    pkg/__init__.py: |
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          retries: int = Field(ge=0)
  expect: [parameter-required pkg.Job(retries) breaking]
- name: a pydantic alias renames the parameter
  old:
    pkg/__init__.py: |
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          name: str = Field(alias="jobName")
  new:
    pkg/__init__.py: |
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          name: str = Field(alias="title")
  expect: [parameter-renamed pkg.Job(jobName) -> title breaking]
- name: pydantic configuration and private attributes are no fields
  old:
    pkg/__init__.py: |
      from pydantic import BaseModel, ConfigDict
      class Job(BaseModel):
          name: str
  new:
    pkg/__init__.py: |
      from pydantic import BaseModel, ConfigDict
      class Job(BaseModel):
          model_config = ConfigDict(title="Job")
          _cache: dict = {}
          name: str
  expect: []
- name: a pydantic dataclass gains a field
  old:
    pkg/__init__.py: |
      from pydantic.dataclasses import dataclass
      @dataclass
      class Job:
          name: str
  new:
    pkg/__init__.py: |
      from pydantic.dataclasses import dataclass
      @dataclass
      class Job:
          name: str
          owner: str
  expect: [parameter-added pkg.Job(owner) breaking]
- name: a pydantic default moves into Annotated
  old:
    pkg/__init__.py: |
      from typing import Annotated
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          retries: int = 3
  new:
    pkg/__init__.py: |
      from typing import Annotated
      from pydantic import BaseModel, Field
      class Job(BaseModel):
          retries: Annotated[int, Field(default=3)]
  expect: []
- name: a pydantic validator is added
  old:
    pkg/__init__.py: |
      from pydantic import BaseModel, field_validator
      class Job(BaseModel):
          name: str
  new:
    pkg/__init__.py: |
      from pydantic import BaseModel, field_validator
      class Job(BaseModel):
          name: str
          @field_validator("name")
          @classmethod
          def _strip(cls, value): return value
  expect: []
