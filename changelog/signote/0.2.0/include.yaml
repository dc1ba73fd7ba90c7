type: feature
area: Reading the API
summary: |
  The new setting `include` makes names that start with an underscore public.
