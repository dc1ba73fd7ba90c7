- name: an enum member is added
  old:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = 1
  new:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = 1
          BLUE = 2
  expect: [added pkg.Color.BLUE]
- name: an enum member is removed
  old:
    pkg/__init__.py: |
      from enum import IntEnum
      class Color(IntEnum):
          RED = 1
          BLUE = 2
  new:
    pkg/__init__.py: |
      from enum import IntEnum
      class Color(IntEnum):
          RED = 1
  expect: [removed pkg.Color.BLUE breaking]
- name: an enum value changes
  old:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = "red"
  new:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = "RED"
  expect: [value-changed pkg.Color.RED breaking]
- name: enum values become auto
  old:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = 1
          BLUE = 2
  new:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = enum.auto()
          BLUE = enum.auto()
  expect: []
- name: flag values become auto
  old:
    pkg/__init__.py: |
      import enum
      class Mode(enum.Flag):
          READ = 1
          WRITE = 2
          RUN = 4
  new:
    pkg/__init__.py: |
      import enum
      class Mode(enum.Flag):
          READ = enum.auto()
          WRITE = enum.auto()
          RUN = enum.auto()
  expect: []
- name: an enum call becomes a class
  old:
    pkg/__init__.py: |
      import enum
      Color = enum.Enum("Color", "RED BLUE")
  new:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = 1
          BLUE = 2
  expect: []
- name: an enum call loses a member
  old:
    pkg/__init__.py: |
      import enum
      Color = enum.Enum("Color", ["RED", "BLUE"])
  new:
    pkg/__init__.py: |
      import enum
      Color = enum.Enum("Color", ["RED"])
  expect: [removed pkg.Color.BLUE breaking]
- name: a string enum becomes StrEnum
  old:
    pkg/__init__.py: |
      import enum
      class Color(str, enum.Enum):
          RED = "red"
  new:
    pkg/__init__.py: |
      import enum
      class Color(enum.StrEnum):
          RED = "red"
  expect: []
- name: an IntEnum stops being an int
  old:
    pkg/__init__.py: |
      import enum
      class Color(enum.IntEnum):
          RED = 1
  new:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          RED = 1
  expect: [base-removed pkg.Color breaking]
- name: an enum member is renamed with an alias
  old:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          GREY = 1
  new:
    pkg/__init__.py: |
      import enum
      class Color(enum.Enum):
          GRAY = 1
          GREY = GRAY
  expect: [added pkg.Color.GRAY]
- name: a member before an `auto()` changes that one's value in an `IntEnum`
  old:
    pkg/__init__.py: |
      from enum import IntEnum, auto
      class Level(IntEnum):
          LOW = auto()
          HIGH = auto()
  new:
    pkg/__init__.py: |
      from enum import IntEnum, auto
      class Level(IntEnum):
          LOW = auto()
          MIDDLE = auto()
          HIGH = auto()
  expect:
    - added pkg.Level.MIDDLE
    - value-changed pkg.Level.HIGH breaking
- name: a loop goes through an enum whose metaclass lists the members itself
  both:
    pkg/__init__.py: |
      import enum
      from elsewhere import members_of
      class _Meta(enum.EnumMeta):
          @property
          def __members__(cls):
              return members_of(cls)
      class Colour(enum.Enum, metaclass=_Meta):
          RED = 1
      NAMES = [one.name for one in Colour]
  expect: []
