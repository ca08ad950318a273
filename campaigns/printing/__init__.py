"""The pages from which sheets are printed."""
