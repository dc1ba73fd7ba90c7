type: feature
area: tf.keras
summary: |
  `tf.keras.layers.IntegerLookup` takes the type of its vocabulary, as `vocabulary_dtype`.
migration: |
  Pass `idf_weights` and the parameters after it by keyword: each has moved one position on.
api:
  - change: parameter-added
    symbol: tf.keras.layers.IntegerLookup
    parameter: vocabulary_dtype
  - change: added
    symbol: tf.keras.layers.StringLookup.vocabulary_dtype
