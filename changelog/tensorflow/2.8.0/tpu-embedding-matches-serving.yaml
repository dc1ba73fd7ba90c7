type: breaking
area: TPU embeddings
summary: |
  `tf.tpu.experimental.embedding.TPUEmbedding` now behaves as
  `tf.tpu.experimental.embedding.serving_embedding_lookup` does, and its `build` takes the shapes of the inputs.
migration: |
  Call `build(per_replica_batch_size=64)` rather than `build(64)`: the first parameter is now
  `per_replica_input_shapes`. Better still, pass that, since the batch size is deprecated.
api:
  - change: behavior-changed
    symbol: tf.tpu.experimental.embedding.TPUEmbedding
  - change: parameter-added
    symbol: tf.tpu.experimental.embedding.TPUEmbedding.build
    parameter: per_replica_input_shapes
    default: None
  - change: deprecated
    symbol: tf.tpu.experimental.embedding.TPUEmbedding.build
    parameter: per_replica_batch_size
    replacement: per_replica_input_shapes
