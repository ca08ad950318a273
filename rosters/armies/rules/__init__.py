"""Finding, changing, sharing and remembering the rules of an army."""
