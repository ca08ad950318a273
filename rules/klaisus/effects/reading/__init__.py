"""A grammar of English rule sentences. ``reader.read_rule`` is the way in."""
