type: fix
area: Adopting
summary: |
  `signote import` no longer makes an entry of boilerplate such as "No changes to highlight", or of a list of
  contributors. It takes a note's type from its label or badge, and finds the release of a reno note whose file name
  starts with its id. Links to commits move from the start of a note to its `details`, and a release without a full date
  gets its tag's.
