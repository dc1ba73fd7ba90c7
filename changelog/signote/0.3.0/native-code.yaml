type: feature
area: Workflow
summary: |
  A branch that changes native code outside the package needs an entry. Lint finds the sources through the settings of
  maturin, setuptools, scikit-build and meson-python, and through `native-sources`.
migration: |
  List native code that users never notice in `exempt.paths`.
