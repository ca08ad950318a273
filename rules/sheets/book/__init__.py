"""A campaign of either game as a book, of as many pages as it needs."""
