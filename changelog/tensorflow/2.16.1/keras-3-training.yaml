type: breaking
area: tf.keras.Model
summary: |
  `fit`, `evaluate` and `predict` no longer start workers, and `fit_generator` and its like are gone. `compile`
  takes its parameters in another order, and `jit_compile` defaults to `"auto"`.
migration: |
  Give `workers`, `use_multiprocessing` and `max_queue_size` to your `tf.keras.utils.PyDataset`, and pass a
  generator to `fit` itself. Pass the arguments of `compile` by keyword, and call `compute_loss` in place of
  `compiled_loss`.
api:
  - change: parameter-removed
    symbol: tf.keras.Model.fit
    parameter: workers
  - change: parameter-removed
    symbol: tf.keras.Model.fit
    parameter: use_multiprocessing
  - change: parameter-removed
    symbol: tf.keras.Model.fit
    parameter: max_queue_size
  - change: parameter-removed
    symbol: tf.keras.Model.evaluate
    parameter: workers
  - change: parameter-removed
    symbol: tf.keras.Model.evaluate
    parameter: use_multiprocessing
  - change: parameter-removed
    symbol: tf.keras.Model.evaluate
    parameter: max_queue_size
  - change: parameter-removed
    symbol: tf.keras.Model.predict
    parameter: workers
  - change: parameter-removed
    symbol: tf.keras.Model.predict
    parameter: use_multiprocessing
  - change: parameter-removed
    symbol: tf.keras.Model.predict
    parameter: max_queue_size
  - change: default-changed
    symbol: tf.keras.Model.compile
    parameter: jit_compile
  - change: parameter-reordered
    symbol: tf.keras.Model.compile
  - change: removed
    symbol: tf.keras.Model.*
  - change: added
    symbol: tf.keras.Model.*
  - change: kind-changed
    symbol: tf.keras.Model.*
  - change: deprecated
    symbol: tf.keras.Model.compiled_loss
  - change: base-removed
    symbol: tf.keras.Model
  - change: parameter-added
    symbol: tf.keras.utils.Sequence
    parameter: workers
  - change: parameter-added
    symbol: tf.keras.utils.Sequence
    parameter: use_multiprocessing
  - change: parameter-added
    symbol: tf.keras.utils.Sequence
    parameter: max_queue_size
