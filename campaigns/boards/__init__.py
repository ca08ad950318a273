"""A group's own boards and missions: the editor, and their files."""
