type: feature
area: tf.keras
summary: |
  New metrics measure the intersection over union for chosen classes, for binary predictions and for one-hot labels.
api:
  - change: added
    symbol: tf.keras.metrics.IoU
  - change: added
    symbol: tf.keras.metrics.BinaryIoU
  - change: added
    symbol: tf.keras.metrics.OneHotIoU
  - change: added
    symbol: tf.keras.metrics.OneHotMeanIoU
  - change: added
    symbol: tf.keras.metrics.MeanIoU.target_class_ids
