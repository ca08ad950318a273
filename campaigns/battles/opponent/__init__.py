"""The sides that the app plays: handing them over, playing them, and showing what they did."""
