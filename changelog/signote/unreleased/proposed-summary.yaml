type: feature
summary: '`signote new` proposes a summary from the docstring of a new symbol or parameter.'
