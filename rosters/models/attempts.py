"""What the throttles count."""

from django.db import models


class Attempt(models.Model):
    """Something that one address may do only so often. Kept here so that all processes agree."""

    ADDRESS_LENGTH = 64

    kind = models.CharField(max_length=20)
    address = models.CharField(max_length=ADDRESS_LENGTH)
    made = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.kind} from {self.address}"
