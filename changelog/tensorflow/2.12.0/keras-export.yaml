type: feature
area: tf.keras
summary: |
  `tf.keras.Model.export` writes a SavedModel for inference. `tf.keras.export.ExportArchive` does so with endpoints
  of your choice.
api:
  - change: added
    symbol: tf.keras.Model.export
  - change: added
    symbol: tf.keras.export
