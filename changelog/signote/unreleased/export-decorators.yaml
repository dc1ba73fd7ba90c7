type: feature
summary: With `export-decorators`, an API that decorators such as `@tf_export` declare is checked without a build.
details: |
  `signote init` proposes the setting. Two more are new: `include` makes names with an underscore public, and
  `keyword-parameters` names the parameters that callers never pass by position.
