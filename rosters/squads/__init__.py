"""Space Crusade squads and their careers."""
