type: feature
area: Reading the API
summary: |
  The new setting `keyword-parameters` names the parameters that callers always pass by keyword. Moving one to another
  position then does not count as a break.
