"""What ``simulate`` plays, and what it prints."""
