format: 1
previous: 0.3.0
