"""A campaign's book. It has no link, QR code or secret, so that a visitor may be given it."""

from campaigns.printing.book.job import book_job

__all__ = ["book_job"]
