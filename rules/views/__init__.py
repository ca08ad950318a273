"""The public pages of the rules app. None of them reads the database."""
