type: fix
area: Adopting
summary: |
  `signote import` now follows the settings of towncrier and reno. Text that they do not publish becomes an `internal`
  entry.
