type: breaking
area: tf.keras.optimizers
summary: |
  The optimizers in `tf.keras.optimizers.legacy` raise an error, and `minimize`, `lr` and `jit_compile` are gone. A
  `LossScaleOptimizer` is an ordinary optimizer that scales dynamically.
migration: |
  Use the optimizers in `tf.keras.optimizers`, with `learning_rate`. Take the gradients from a `tf.GradientTape`,
  and pass them to `apply_gradients`. Call `scale_loss` in place of `get_scaled_loss`.
api:
  - change: removed
    symbol: tf.keras.optimizers.Optimizer.minimize
  - change: removed
    symbol: tf.keras.optimizers.Optimizer.lr
  - change: removed
    symbol: tf.keras.optimizers.experimental
  - change: parameter-removed
    symbol: tf.keras.optimizers.*
    parameter: lr
  - change: parameter-removed
    symbol: tf.keras.optimizers.*
    parameter: jit_compile
  - change: removed
    symbol: tf.keras.optimizers.*
  - change: parameter-reordered
    symbol: tf.keras.optimizers.*
  - change: added
    symbol: tf.keras.optimizers.*
  - change: removed
    symbol: tf.keras.mixed_precision.*
  - change: added
    symbol: tf.keras.mixed_precision.*
