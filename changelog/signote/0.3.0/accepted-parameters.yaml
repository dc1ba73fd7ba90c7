type: breaking
area: Reading code
summary: |
  A signature is judged by what a call accepts. That includes keywords that are popped from `**kwargs` or handed on, and
  leaves out an argument that a decorator supplies.
details: |
  A change to such a keyword now needs a claim, on the nearest public symbol. Moving a parameter into `**kwargs` breaks
  nothing if the keyword is still taken.
migration: |
  Run `signote snapshot --refresh`, and commit the result. If `signote check` then finds unreleased changes without a
  claim, `signote new` drafts their entry.
