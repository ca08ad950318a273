"""Groups and battles as files: export and import."""
