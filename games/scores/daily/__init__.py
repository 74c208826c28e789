"""The daily deal, and the site's days."""
