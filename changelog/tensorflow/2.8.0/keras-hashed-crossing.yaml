type: breaking
area: tf.keras
summary: |
  The experimental `CategoryCrossing` layer is gone, and `HashedCrossing` crosses features in its place.
migration: |
  Use `tf.keras.layers.experimental.preprocessing.HashedCrossing`, which also hashes the crossed values into
  `num_bins` bins.
api:
  - change: removed
    symbol: tf.keras.layers.experimental.preprocessing.CategoryCrossing
  - change: added
    symbol: tf.keras.layers.experimental.preprocessing.HashedCrossing
