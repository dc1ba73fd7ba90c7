type: feature
area: tf.keras
summary: |
  `tf.keras.layers.BatchNormalization` can synchronise its statistics across replicas and respects a mask, and
  `Embedding` can give sparse output or look up by a multiplication. `Identity` is a new layer, and `HashedCrossing`
  is no longer experimental.
api:
  - change: parameter-added
    symbol: tf.keras.layers.BatchNormalization
    parameter: synchronized
  - change: parameter-added
    symbol: tf.keras.layers.BatchNormalization.call
    parameter: mask
  - change: parameter-added
    symbol: tf.keras.layers.Embedding
    parameter: sparse
  - change: parameter-added
    symbol: tf.keras.layers.Embedding
    parameter: use_one_hot_matmul
  - change: added
    symbol: tf.keras.layers.Identity
  - change: added
    symbol: tf.keras.layers.HashedCrossing
