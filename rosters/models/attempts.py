"""What the throttles count."""

from django.db import models


class Attempt(models.Model):
    """One throttled action by one IP address, stored so that all processes share the count."""

    ADDRESS_LENGTH = 64

    kind = models.CharField(max_length=20)
    address = models.CharField(max_length=ADDRESS_LENGTH)
    made = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.kind} from {self.address}"
