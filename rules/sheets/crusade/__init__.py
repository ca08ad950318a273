"""The Space Crusade sheets. Each module offers a function that draws one page."""
