type: breaking
area: tf.keras
summary: |
  `tf.keras.Model.load_weights` takes `skip_mismatch` before `by_name`.
migration: |
  Pass both by keyword. `model.load_weights(path, True)` now skips mismatches, where it used to load by name.
api:
  - change: parameter-reordered
    symbol: tf.keras.Model.load_weights
