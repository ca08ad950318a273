"""Accounts, groups and invitations."""
