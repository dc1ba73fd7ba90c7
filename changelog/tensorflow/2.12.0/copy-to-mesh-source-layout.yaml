type: deprecation
area: DTensor
summary: |
  `tf.experimental.dtensor.copy_to_mesh` ignores `source_layout`, so leave it out.
api:
  - change: deprecated
    symbol: tf.experimental.dtensor.copy_to_mesh
    parameter: source_layout
