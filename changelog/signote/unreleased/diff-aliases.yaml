type: fix
summary: The text and the Markdown of `signote diff` name a symbol's aliases too.
