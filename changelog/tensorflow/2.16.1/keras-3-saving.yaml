type: breaking
area: tf.keras.Model
summary: |
  `tf.keras.Model.save` writes only `.keras` and `.h5` files, and `save_weights` only `.weights.h5` files. The
  options for SavedModels are gone.
migration: |
  End the name of the file in `.keras`. Write a SavedModel with `tf.keras.Model.export`, and load one with
  `tf.keras.layers.TFSMLayer`.
api:
  - change: parameter-removed
    symbol: tf.keras.Model.save
    parameter: signatures
  - change: parameter-removed
    symbol: tf.keras.Model.save
    parameter: options
  - change: parameter-removed
    symbol: tf.keras.Model.save
    parameter: save_traces
  - change: parameter-removed
    symbol: tf.keras.models.save_model
    parameter: signatures
  - change: parameter-removed
    symbol: tf.keras.models.save_model
    parameter: options
  - change: parameter-removed
    symbol: tf.keras.models.save_model
    parameter: save_traces
  - change: parameter-removed
    symbol: tf.keras.Model.save_weights
    parameter: save_format
  - change: parameter-removed
    symbol: tf.keras.Model.save_weights
    parameter: options
  - change: parameter-removed
    symbol: tf.keras.Model.load_weights
    parameter: options
  - change: parameter-removed
    symbol: tf.keras.models.load_model
    parameter: options
  - change: deprecated
    symbol: tf.keras.Model.save
    parameter: save_format
  - change: removed
    symbol: tf.keras.models.*
  - change: kind-changed
    symbol: tf.keras.export.*
  - change: added
    symbol: tf.keras.saving.*
