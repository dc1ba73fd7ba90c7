"""Warns when two APIs come from forms of code that differ even where the library does not."""

from signote._internal import progress
from signote._internal.sources.tree import Form


def warn_of_mixed_sources(old: str, old_form: Form, new: str, new_form: Form) -> None:
    if old_form == new_form:
        return
    if "griffe dump" in (old_form, new_form):
        reason = "whatever only one of them shows"
    else:
        reason = "whatever the build generates or leaves out"
    progress.warn(
        f"a {new_form} ({new or 'the working tree'}) is compared with a {old_form} ({old}): "
        f"{reason} will look like an API change"
    )
