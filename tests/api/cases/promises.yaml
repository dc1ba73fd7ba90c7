- name: pyproject.toml promises less
  both:
    pkg/__init__.py: ''
  old:
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.9"
      optional-dependencies.html = []
      scripts.pkg-admin = "other:main"
  new:
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.11.0"
  expect: [command-removed pkg(pkg-admin) breaking, extra-removed pkg(html) breaking, python-raised pkg(3.11)]
- name: Poetry's tables promise less
  both:
    pkg/__init__.py: ''
  old:
    pyproject.toml: |
      [tool.poetry]
      name = "pkg"
      [tool.poetry.dependencies]
      python = "^3.9"
      [tool.poetry.extras]
      html = []
      [tool.poetry.scripts]
      pkg-admin = "other:main"
  new:
    pyproject.toml: |
      [tool.poetry]
      name = "pkg"
      [tool.poetry.dependencies]
      python = ">=3.11, <4"
  expect: [command-removed pkg(pkg-admin) breaking, extra-removed pkg(html) breaking, python-raised pkg(3.11)]
- name: setup.cfg promises less
  both:
    pkg/__init__.py: ''
  old:
    setup.cfg: |
      [options]
      python_requires = >=3.9
      [options.extras_require]
      html = tagger
      [options.entry_points]
      console_scripts =
          pkg-admin = other:main
  new:
    setup.cfg: |
      [options]
      python_requires = >=3.11
  expect: [command-removed pkg(pkg-admin) breaking, extra-removed pkg(html) breaking, python-raised pkg(3.11)]
- name: a wheel promises less
  both:
    pkg/__init__.py: ''
  old:
    pkg-1.dist-info/METADATA: |
      Name: pkg
      Requires-Python: >=3.9
      Provides-Extra: html
    pkg-1.dist-info/entry_points.txt: |
      [console_scripts]
      pkg-admin = other:main
  new:
    pkg-2.dist-info/METADATA: |
      Name: pkg
      Requires-Python: >=3.11
    pkg-2.dist-info/entry_points.txt: ''
  expect: [command-removed pkg(pkg-admin) breaking, extra-removed pkg(html) breaking, python-raised pkg(3.11)]
- name: the promises move from setup.cfg to pyproject.toml
  both:
    pkg/__init__.py: ''
  old:
    setup.cfg: |
      [options]
      python_requires = >=3.9
      [options.extras_require]
      Fast_IO = turbo
  new:
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.9.0,<4"
      optional-dependencies.fast-io = []
  expect: []
- name: more is promised
  both:
    pkg/__init__.py: ''
  old:
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.11"
  new:
    pyproject.toml: |
      [project]
      name = "pkg"
      requires-python = ">=3.9"
      optional-dependencies.html = []
  expect: []
- name: the extras are left to the build
  both:
    pkg/__init__.py: ''
  old:
    pyproject.toml: |
      [project]
      name = "pkg"
      optional-dependencies.html = []
  new:
    pyproject.toml: |
      [project]
      name = "pkg"
      dynamic = ["optional-dependencies"]
  expect: [hidden pkg]
- name: Pythons above the oldest are shut out
  both:
    pkg/__init__.py: ''
  old:
    pyproject.toml: project = {name = "pkg", requires-python = ">=3.8"}
  new:
    pyproject.toml: project = {name = "pkg", requires-python = ">=3.9,!=3.10.*,!=3.11.1,<3.13"}
  expect: [python-raised pkg(3.9), python-dropped pkg(3.10), python-dropped pkg(3.13)]
- name: a file in the source folder does not speak for the distribution
  both:
    src/pkg/__init__.py: ''
  old:
    pyproject.toml: project = {name = "pkg", scripts.pkg-admin = "other:main"}
  new:
    pyproject.toml: project = {name = "pkg"}
    src/setup.py: ''
    src/setup.cfg: |
      [options.entry_points]
      console_scripts = pkg-admin = other:main
  expect: [command-removed pkg(pkg-admin) breaking]
- name: nor does a setup.cfg from which nothing is built
  both:
    lib/pkg/__init__.py: ''
  old:
    pyproject.toml: project = {name = "pkg", optional-dependencies.html = []}
  new:
    pyproject.toml: project = {name = "pkg"}
    lib/setup.cfg: |
      [options.extras_require]
      html = tagger
  expect: [extra-removed pkg(html) breaking]
