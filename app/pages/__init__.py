"""One module or package for each kind of page, with a `show` that draws it."""
