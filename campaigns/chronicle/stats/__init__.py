"""Charts and tables about a campaign."""
