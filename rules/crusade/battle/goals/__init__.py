"""The objectives of a mission on a board, which the engine scores by itself."""
