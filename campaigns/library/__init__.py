"""The pages where a group writes its own Space Crusade content, and the file that shares it."""
