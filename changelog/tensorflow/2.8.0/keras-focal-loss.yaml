type: feature
area: tf.keras
summary: |
  `tf.keras.losses.BinaryFocalCrossentropy` is a loss that gives easy examples less weight.
api:
  - change: added
    symbol: tf.keras.losses.BinaryFocalCrossentropy
  - change: added
    symbol: tf.keras.losses.binary_focal_crossentropy
  - change: added
    symbol: tf.keras.backend.binary_focal_crossentropy
  - change: added
    symbol: tf.keras.backend.binary_weighted_focal_crossentropy
