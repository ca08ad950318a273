"""One form for each kind of creation. It is filled from a declaration and makes another."""
