"""The Klaisus missions, and the core rules of Warhammer 40,000 (8th edition) that they need."""
