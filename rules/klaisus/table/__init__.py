"""The geometry of a flat table with round bases. It knows nothing of battles.

Every answer is exact: lengths are whole hundredths of an inch, no float is used, and exactly on a
limit counts as within it.
"""
