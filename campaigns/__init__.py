"""Campaigns, their missions and battles, and the site that serves them."""
