type: fix
area: Importing
summary: |
  `signote import` follows the settings of towncrier and reno. Text that they hide becomes an `internal` entry.
