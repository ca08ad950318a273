"""The vocabulary that weapon rules, abilities, powers and stratagems are made of."""
