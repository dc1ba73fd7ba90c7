type: breaking
area: tf.keras
summary: |
  `tf.keras` is now Keras 3, a rewrite that also runs on JAX and PyTorch. Its `estimator`, `dtensor` and
  `experimental` modules are gone.
migration: |
  To stay on Keras 2, install `tf_keras` and set `TF_USE_LEGACY_KERAS=1` before you import TensorFlow. Otherwise go
  through the notes below for the parts that you use.
api:
  - change: removed
    symbol: tf.keras.estimator
  - change: removed
    symbol: tf.keras.dtensor
  - change: removed
    symbol: tf.keras.experimental
