"""One module or package for each kind of page, with a `draw` that draws it."""
