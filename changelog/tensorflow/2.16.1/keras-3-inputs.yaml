type: breaking
area: tf.keras.Model
summary: |
  `tf.keras.Input` has no ragged inputs and no `type_spec`, and takes `name` later.
migration: |
  Pass all but `shape` by keyword, write `batch_shape` for `batch_input_shape`, and pad ragged data before it goes
  in.
api:
  - change: parameter-removed
    symbol: tf.keras.Input
    parameter: ragged
  - change: parameter-removed
    symbol: tf.keras.Input
    parameter: type_spec
  - change: parameter-removed
    symbol: tf.keras.Input
    parameter: batch_input_shape
  - change: parameter-removed
    symbol: tf.keras.Input
    parameter: kwargs
  - change: parameter-reordered
    symbol: tf.keras.Input
  - change: parameter-kind-changed
    symbol: tf.keras.Input
    parameter: batch_shape
  - change: removed
    symbol: tf.keras.Sequential*
  - change: kind-changed
    symbol: tf.keras.Sequential*
