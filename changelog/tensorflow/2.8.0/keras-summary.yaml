type: feature
area: tf.keras
summary: |
  `tf.keras.Model.summary` can show which layers are trainable.
api:
  - change: parameter-added
    symbol: tf.keras.Model.summary
    parameter: show_trainable
