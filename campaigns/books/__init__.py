"""A group's mission books: typing them in, and a campaign's place in one."""
