type: breaking
area: tf.keras.layers
summary: |
  A layer is no longer a `tf.Module`, and has lost `input_shape`, `output_shape` and the `get_input_at` family.
  `Embedding` has no `input_length`, and recurrent layers no `time_major`. `DenseFeatures`, the locally connected
  layers and the `experimental` module are gone.
migration: |
  Import the preprocessing layers from `tf.keras.layers`, and use `tf.keras.utils.FeatureSpace` for feature columns.
  Read `layer.output.shape` for `output_shape`. In your own layers, pass the arguments of `add_weight` by keyword.
api:
  - change: removed
    symbol: tf.keras.layers.DenseFeatures
  - change: removed
    symbol: tf.keras.layers.experimental
  - change: parameter-removed
    symbol: tf.keras.layers.Embedding
    parameter: input_length
  - change: parameter-removed
    symbol: tf.keras.layers.*
    parameter: time_major
  - change: removed
    symbol: tf.keras.layers.*
  - change: base-removed
    symbol: tf.keras.layers.*
  - change: parameter-reordered
    symbol: tf.keras.layers.*
  - change: added
    symbol: tf.keras.layers.*
