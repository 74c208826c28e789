"""How the apps above this one take part in a player's life."""

from django.dispatch import Signal

# guest, player. Sent in a transaction: move the guest's rows, which are about to be deleted.
guest_adopted = Signal()

# player. Sent in a transaction that holds their row: take them out of view.
deletion_begun = Signal()

# player. Delete a few of their rows, where there may be many, and return whether there were any.
deletion_continued = Signal()

# player. Each receiver returns {section: rows} for the player's download.
data_requested = Signal()
