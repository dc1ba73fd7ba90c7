type: other
summary: |
  TensorFlow needs Python 3.8 or later.
api:
  - change: python-raised
    symbol: tf
    python: 3.8
