"""Space Crusade campaigns: missions, debriefs and standings."""
