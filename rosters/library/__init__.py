"""A group's own Space Crusade content: chapters, figures, races, weapons and skills."""
