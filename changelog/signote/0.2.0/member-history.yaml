type: feature
area: The site
summary: The history of a module or a class lists its members' changes.
details: |
  `signote history` and the site also say when a name is not covered because `exclude` leaves it out. Both take a pasted
  call or `Dataset random`, and suggest a name after a typo. The JSON has the new field `member_events`.
