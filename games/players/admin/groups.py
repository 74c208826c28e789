from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group

from games.runtime.forms import EditsOnlyForm

admin.site.unregister(Group)
admin.site.register(Group, GroupAdmin, form=EditsOnlyForm)
