type: feature
area: tf.function
summary: |
  A trace type says what stands in for it during tracing, with the now public
  `tf.types.experimental.TraceType.placeholder_value`.
migration: |
  The method is abstract, so a trace type of your own has to define it. Rename its `_placeholder_value`.
api:
  - change: added
    symbol: tf.types.experimental.TraceType.placeholder_value
  - change: added
    symbol: tf.TensorShape.placeholder_value
  - change: added
    symbol: tf.TensorSpec.placeholder_value
  - change: added
    symbol: tf.TypeSpec.placeholder_value
