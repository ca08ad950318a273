"""What every game shares: dice, questions, refusals, and the way that a rule is run."""
