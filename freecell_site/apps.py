from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "freecell_site"

    def ready(self) -> None:
        from freecell_site import wiring  # noqa: F401
