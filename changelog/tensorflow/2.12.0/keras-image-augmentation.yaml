type: breaking
area: tf.keras
summary: |
  The layers that change images at random no longer share a base for augmenting labels and bounding boxes. They have
  lost its methods, such as `augment_image`, and its `rate`.
migration: |
  Call the layer in place of `augment_image`, override `call` in a subclass, and leave out `rate`.
api:
  - change: removed
    symbol: tf.keras.layers.Random*
  - change: parameter-removed
    symbol: tf.keras.layers.Random*
    parameter: rate
  - change: added
    symbol: tf.keras.layers.RandomFlip.seed
