format: 1
date: 2024-03-09
previous: 2.15.0
complete: false
highlights: |
  `tf.keras` is now Keras 3. The notes cover that step, part by part. TensorFlow's other changes have no notes.
