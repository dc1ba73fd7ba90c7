type: feature
area: Reading code
summary: |
  The `follow` setting makes a module of another distribution part of your API, as `tf.keras` is of TensorFlow's. Each
  release is read with the lowest version of it that the release allows.
