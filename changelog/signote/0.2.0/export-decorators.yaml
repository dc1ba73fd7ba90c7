type: feature
area: Reading the API
summary: |
  If decorators such as `@tf_export` declare your API, name them in the new setting `export-decorators`. signote then
  checks the source tree, without a build.
details: |
  `signote init` proposes the setting when it sees such a decorator.
