"""The site's pages, data, styles and scripts."""
