type: breaking
area: tf.keras.metrics
summary: |
  A metric is no longer a layer, and has lost `reset_states`. Losses reduce with `"sum_over_batch_size"` by default.
migration: |
  Call `reset_state`. In your own metrics and losses, pass the arguments of the base class and of `add_weight` by
  keyword.
api:
  - change: removed
    symbol: tf.keras.metrics.Metric.reset_states
  - change: default-changed
    symbol: tf.keras.losses.*
    parameter: reduction
  - change: removed
    symbol: tf.keras.metrics.*
  - change: base-removed
    symbol: tf.keras.metrics.*
  - change: parameter-reordered
    symbol: tf.keras.metrics.*
  - change: added
    symbol: tf.keras.metrics.*
  - change: parameter-reordered
    symbol: tf.keras.losses.*
  - change: added
    symbol: tf.keras.losses.*
