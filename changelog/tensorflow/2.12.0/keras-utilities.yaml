type: feature
area: tf.keras
summary: |
  Plots of a model can show which layers are trainable, `tf.keras.utils.to_ordinal` encodes labels for ordinal
  regression, and `tf.keras.Model.jit_compile` is a property that can be set.
api:
  - change: parameter-added
    symbol: tf.keras.utils.plot_model
    parameter: show_trainable
  - change: parameter-added
    symbol: tf.keras.utils.model_to_dot
    parameter: show_trainable
  - change: added
    symbol: tf.keras.utils.to_ordinal
  - change: added
    symbol: tf.keras.Model.jit_compile
