from games.deals.admin import deals, imports  # noqa: F401
