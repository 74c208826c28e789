from django.db import models


class SiteKey(models.Model):
    """One row, for the secret key that signed this database's sessions."""

    fingerprint = models.CharField(max_length=64)
    # The key itself, for other hosts to copy. One given in the environment is never stored.
    generated = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.fingerprint
