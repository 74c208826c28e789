"""The ready-made group. It is made once, so that an admin's changes to it stand."""

from typing import Any

from django.db import migrations

_GRANTS = [
    ("deals", "deal", "deal", ("add", "change", "delete", "view")),
    ("deals", "dealimport", "import", ("add", "view")),
    ("scores", "dailydeal", "daily deal", ("add", "change", "delete", "view")),
]


def create_group(apps: Any, _: object) -> None:
    content_types = apps.get_model("contenttypes", "ContentType").objects
    permissions = apps.get_model("auth", "Permission").objects
    group = apps.get_model("auth", "Group").objects.get_or_create(name="Deal managers")[0]
    # Django makes permissions only after the last migration, and keeps any that it finds.
    for app, model, noun, verbs in _GRANTS:
        content_type = content_types.get_or_create(app_label=app, model=model)[0]
        for verb in verbs:
            permission = permissions.get_or_create(
                content_type=content_type,
                codename=f"{verb}_{model}",
                defaults={"name": f"Can {verb} {noun}"},
            )[0]
            group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("deals", "0001_initial"),
    ]

    operations = [migrations.RunPython(create_group, migrations.RunPython.noop)]
