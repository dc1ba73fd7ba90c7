type: feature
area: tf.keras
summary: |
  `tf.keras.callbacks.BackupAndRestore` is no longer experimental, `ModelCheckpoint` can start from a best value
  that you give it, and `tf.keras.utils.SidecarEvaluator` evaluates checkpoints beside the training.
api:
  - change: added
    symbol: tf.keras.callbacks.BackupAndRestore
  - change: added
    symbol: tf.keras.utils.SidecarEvaluator
  - change: parameter-added
    symbol: tf.keras.callbacks.ModelCheckpoint
    parameter: initial_value_threshold
