from django.db import models


class SiteKey(models.Model):
    """One row, for the secret key that signed this database's sessions."""

    fingerprint = models.CharField(max_length=64)
    # The key itself, for other hosts to copy. One given in the environment is never stored.
    generated = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.fingerprint


class LastBackup(models.Model):
    """One row, which `freecell backup` writes for the admin's front page."""

    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.made_at)
