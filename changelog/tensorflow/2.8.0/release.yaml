format: 1
date: 2022-02-02
previous: 2.7.0
highlights: |
  Ops can be made deterministic with one call, parameter server training leaves `experimental`, and TPU
  embeddings accept features of other shapes. Four constructors and methods took a new parameter ahead of old
  ones, so check calls that pass arguments by position.
