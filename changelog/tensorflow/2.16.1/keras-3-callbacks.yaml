type: breaking
area: tf.keras.callbacks
summary: |
  `ModelCheckpoint` has no `period` and no `options`, and `LambdaCallback` names its hooks for batches
  `on_train_batch_begin` and `on_train_batch_end`.
migration: |
  Use `save_freq` for `period`, and the new names of the hooks.
api:
  - change: parameter-removed
    symbol: tf.keras.callbacks.ModelCheckpoint
    parameter: period
  - change: parameter-removed
    symbol: tf.keras.callbacks.ModelCheckpoint
    parameter: options
  - change: parameter-removed
    symbol: tf.keras.callbacks.LambdaCallback
    parameter: on_batch_begin
  - change: parameter-removed
    symbol: tf.keras.callbacks.LambdaCallback
    parameter: on_batch_end
  - change: parameter-added
    symbol: tf.keras.callbacks.LambdaCallback
    parameter: on_train_batch_begin
  - change: parameter-added
    symbol: tf.keras.callbacks.LambdaCallback
    parameter: on_train_batch_end
  - change: removed
    symbol: tf.keras.callbacks.*
  - change: kind-changed
    symbol: tf.keras.callbacks.*
  - change: added
    symbol: tf.keras.callbacks.*
