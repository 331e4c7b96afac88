"""Django's own sentences whose Chinese is missing or misleads. Marking them here brings them into our catalogue."""

from django.utils.translation import gettext_noop, ngettext_lazy

SENTENCES = (
    gettext_noop(" By %(filter_title)s "),
    gettext_noop("Add link"),
    gettext_noop("After you’ve created a user, you’ll be able to edit more user options."),
    gettext_noop("Change or view list link"),
    gettext_noop("Error:"),
    gettext_noop("Model name"),
    gettext_noop("None available"),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
)
