type: feature
area: tf.keras
summary: |
  `tf.keras.utils.FeatureSpace` normalises, encodes and crosses the features of structured data in one layer.
api:
  - change: added
    symbol: tf.keras.utils.FeatureSpace
