"""The phrases of the grammar, by subject. ``grammar.GRAMMAR`` lists the modules."""
