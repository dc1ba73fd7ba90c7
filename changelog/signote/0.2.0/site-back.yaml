type: fix
area: The site
summary: Back and Forward restore a page's filters and the symbol that was looked up.
details: |
  The version picker no longer leaves the page on the first key: press Enter to choose.
