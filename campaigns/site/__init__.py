"""Settings, root URLs, the server and the command line."""
