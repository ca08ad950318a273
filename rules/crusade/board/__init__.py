"""The board itself: plans, sight and paths, and the missions played on them."""
