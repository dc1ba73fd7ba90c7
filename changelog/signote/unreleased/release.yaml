format: 1
previous: 0.2.0
