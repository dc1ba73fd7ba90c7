type: feature
area: tf.keras
summary: |
  A subclass of `tf.keras.Model` can override `compute_loss` and `compute_metrics` without rewriting `train_step`.
  `compile` takes `jit_compile`, which compiles the training step with XLA.
api:
  - change: added
    symbol: tf.keras.Model.compute_loss
  - change: added
    symbol: tf.keras.Model.compute_metrics
  - change: parameter-added
    symbol: tf.keras.Model.compile
    parameter: jit_compile
