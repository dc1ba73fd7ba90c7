type: feature
area: tf.keras
summary: |
  `tf.keras.layers.Discretization` and `tf.keras.layers.Hashing` can encode their output as one-hot, multi-hot or
  counts, dense or sparse.
api:
  - change: parameter-added
    symbol: tf.keras.layers.Discretization
    parameter: output_mode
  - change: parameter-added
    symbol: tf.keras.layers.Discretization
    parameter: sparse
  - change: parameter-added
    symbol: tf.keras.layers.Hashing
    parameter: output_mode
  - change: parameter-added
    symbol: tf.keras.layers.Hashing
    parameter: sparse
