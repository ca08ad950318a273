"""Play on the on-screen board. The browser reports taps; every rule is judged here or below."""
