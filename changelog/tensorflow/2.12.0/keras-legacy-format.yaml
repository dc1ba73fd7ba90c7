type: feature
area: tf.keras
summary: |
  The `serialize` and `deserialize` functions take `use_legacy_format`, and `tf.keras.utils.legacy` has the
  functions for that format.
api:
  - change: parameter-added
    symbol: tf.keras.*serialize
    parameter: use_legacy_format
  - change: added
    symbol: tf.keras.utils.legacy
