format: 1
date: 2023-03-22
previous: 2.11.0
highlights: |
  Random datasets can differ in each epoch, there are 8-bit floats, and saved models have fingerprints. Keras has
  a new format for saving, and `tf.keras.utils.FeatureSpace`. Feature columns are deprecated, and some functions are gone.
