"""A Space Crusade board as SVG, one unit to a square. ``static/rules/board.css`` colours it."""
