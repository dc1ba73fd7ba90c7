type: breaking
area: tf.keras
summary: |
  The RegNet and ResNet-RS models are gone from `tf.keras.applications`.
migration: |
  Choose another architecture, or stay on Keras 2 with `tf_keras`.
api:
  - change: removed
    symbol: tf.keras.applications.*
