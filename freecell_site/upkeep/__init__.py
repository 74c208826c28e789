"""Looking after the stored data: migrations, the secret key, backups and transfers."""
