type: feature
area: tf.keras
summary: |
  Layers that drop out or add noise can draw from a `tf.random.Generator`: one layer with `force_generator`, or all
  through the switches in `tf.keras.backend.experimental`. Attention layers and recurrent cells take a `seed`.
api:
  - change: added
    symbol: tf.keras.backend.experimental
  - change: parameter-added
    symbol: tf.keras.*
    parameter: force_generator
  - change: parameter-added
    symbol: tf.keras.*
    parameter: seed
