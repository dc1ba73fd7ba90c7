type: feature
area: tf.keras
summary: |
  `tf.keras.applications` has the EfficientNetV2 models.
api:
  - change: added
    symbol: tf.keras.applications.efficientnet_v2
  - change: added
    symbol: tf.keras.applications.EfficientNetV2*
