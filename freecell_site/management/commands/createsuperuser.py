from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from freecell_site.upkeep.preparation import prepare_database


class Command(createsuperuser.Command):
    help = "Create an admin, even before the first start."

    def execute(self, *args: Any, **options: Any) -> Any:
        prepare_database()
        return super().execute(*args, **options)
