"""The embedded rules app: both games' rules, their reference, odds and sheets. No database."""
