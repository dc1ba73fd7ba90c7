type: breaking
area: tf.keras
summary: |
  Models can be saved in the new `.keras` format, and `tf.keras.saving` gathers the functions for saving. The
  options of the older formats are now keyword-only.
migration: |
  Pass `include_optimizer`, `signatures`, `options` and `save_traces` by keyword. The third position of `Model.save`
  now means `save_format`.
api:
  - change: added
    symbol: tf.keras.saving
  - change: parameter-kind-changed
    symbol: tf.keras.Model.save
    parameter: include_optimizer
  - change: parameter-kind-changed
    symbol: tf.keras.Model.save
    parameter: signatures
  - change: parameter-kind-changed
    symbol: tf.keras.Model.save
    parameter: options
  - change: parameter-kind-changed
    symbol: tf.keras.Model.save
    parameter: save_traces
  - change: parameter-kind-changed
    symbol: tf.keras.models.save_model
    parameter: include_optimizer
  - change: parameter-kind-changed
    symbol: tf.keras.models.save_model
    parameter: signatures
  - change: parameter-kind-changed
    symbol: tf.keras.models.save_model
    parameter: options
  - change: parameter-kind-changed
    symbol: tf.keras.models.save_model
    parameter: save_traces
  - change: parameter-kind-changed
    symbol: tf.keras.models.load_model
    parameter: options
  - change: parameter-added
    symbol: tf.keras.models.load_model
    parameter: safe_mode
  - change: parameter-added
    symbol: tf.keras.Model.save
    parameter: kwargs
  - change: parameter-added
    symbol: tf.keras.models.save_model
    parameter: kwargs
  - change: parameter-added
    symbol: tf.keras.models.load_model
    parameter: kwargs
  - change: added
    symbol: tf.keras.Model.get_compile_config
  - change: added
    symbol: tf.keras.Model.compile_from_config
  - change: added
    symbol: tf.keras.layers.Layer.get_build_config
  - change: added
    symbol: tf.keras.layers.Layer.build_from_config
