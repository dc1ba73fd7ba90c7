type: feature
area: tf.keras
summary: |
  `tf.keras.ops` and `tf.keras.random` have operations that work on every backend, and `tf.keras.distribution`
  spreads a model over devices. The base classes, such as `tf.keras.Layer`, are also at the top.
api:
  - change: added
    symbol: tf.keras.ops
  - change: added
    symbol: tf.keras.random
  - change: added
    symbol: tf.keras.distribution
  - change: added
    symbol: tf.keras.config
  - change: added
    symbol: tf.keras.Variable
  - change: added
    symbol: tf.keras.KerasTensor
  - change: added
    symbol: tf.keras.Operation
  - change: added
    symbol: tf.keras.Function
  - change: added
    symbol: tf.keras.StatelessScope
  - change: added
    symbol: tf.keras.name_scope
  - change: added
    symbol: tf.keras.version
  - change: added
    symbol: tf.keras.legacy
  - change: added
    symbol: tf.keras.Layer
  - change: added
    symbol: tf.keras.Loss
  - change: added
    symbol: tf.keras.Metric
  - change: added
    symbol: tf.keras.Optimizer
  - change: added
    symbol: tf.keras.Initializer
  - change: added
    symbol: tf.keras.Regularizer
  - change: added
    symbol: tf.keras.InputSpec
