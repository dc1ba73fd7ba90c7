type: breaking
area: tf.keras
summary: |
  `use_legacy_format`, the learning phase in `tf.keras.backend` and the enqueuers in `tf.keras.utils` are gone.
  `relu` calls its slope `negative_slope`, and initializers take only a shape and a type.
migration: |
  Pass `training` to a layer in place of setting the learning phase, and leave out the parameters that are gone.
api:
  - change: parameter-renamed
    symbol: tf.keras.activations.relu
    parameter: alpha
    to: negative_slope
  - change: parameter-removed
    symbol: tf.keras.*serialize
    parameter: use_legacy_format
  - change: parameter-removed
    symbol: tf.keras.initializers.*
    parameter: layout
  - change: parameter-removed
    symbol: tf.keras.initializers.*
    parameter: partition_shape
  - change: parameter-removed
    symbol: tf.keras.initializers.*
    parameter: partition_offset
  - change: parameter-removed
    symbol: tf.keras.initializers.*
    parameter: kwargs
  - change: removed
    symbol: tf.keras.backend.*
  - change: added
    symbol: tf.keras.backend.*
  - change: added
    symbol: tf.keras.activations.*
  - change: removed
    symbol: tf.keras.constraints.*
  - change: added
    symbol: tf.keras.initializers.*
  - change: added
    symbol: tf.keras.datasets.*
  - change: removed
    symbol: tf.keras.preprocessing.*
  - change: removed
    symbol: tf.keras.utils.*
  - change: base-removed
    symbol: tf.keras.utils.*
  - change: added
    symbol: tf.keras.utils.*
