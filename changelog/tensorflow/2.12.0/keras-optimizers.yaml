type: feature
area: tf.keras
summary: |
  `tf.keras.optimizers.AdamW` and `tf.keras.optimizers.Adafactor` are no longer experimental. An optimizer's
  `variables` is a property, and `SGD` has lost `amsgrad`.
migration: |
  Leave out `amsgrad`, and pass the later parameters of `SGD` by keyword. `optimizer.variables()` still works, but a
  subclass has to override `variables` as a property.
api:
  - change: added
    symbol: tf.keras.optimizers.AdamW
  - change: added
    symbol: tf.keras.optimizers.Adafactor
  - change: kind-changed
    symbol: tf.keras.optimizers.Optimizer.variables
  - change: parameter-removed
    symbol: tf.keras.optimizers.SGD
    parameter: amsgrad
