"""The pages of the Armies section."""
