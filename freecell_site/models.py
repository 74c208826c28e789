from django.db import models


class KeyFingerprint(models.Model):
    """One row, which recognises the secret key that signed this database's sessions."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
