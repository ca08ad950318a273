"""Space Crusade, with Fanfoué's house rules."""
