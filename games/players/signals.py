"""How the apps above this one take part in a player's life."""

from django.dispatch import Signal

# guest, player. Sent in a transaction: move the guest's rows, which are about to be deleted.
guest_adopted = Signal()

# player. Sent in the deletion's transaction, before Django gathers the rows that go with it.
deletion_begun = Signal()

# player. Each receiver returns {section: rows} for the player's download.
data_requested = Signal()
