"""The rated catalogue of deals."""
