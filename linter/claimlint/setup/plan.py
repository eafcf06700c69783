"""What is set up at a site, and the changes that would bring some sites to a given set of features.

Sites can share a file, as when `AGENTS.md` is a link to `CLAUDE.md`, so all are planned together.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from claimlint.setup import texts
from claimlint.setup.changes import Document, FileEdit
from claimlint.setup.clients import Site, all_sites
from claimlint.setup.command import hook_command, words_of
from claimlint.setup.features import OPTIONAL, STOP, Feature
from claimlint.setup.settings import Hook, Settings
from claimlint.support.errors import ClaimlintError

Switches = Mapping[str, bool | None]  # by feature; None or absent where the user gave neither switch


class Plan(NamedTuple):
    site: Site
    changes: Sequence[FileEdit] = ()
    error: str = ""  # why this site must be left as it is


def installed(site: Site) -> list[Feature]:
    """The features at a site. Without a hook there are none, since a project's scopes share their skills."""
    hooks = Settings(site).hooks()
    return [feature for feature in (STOP, *OPTIONAL) if hooks and _has(site, feature, hooks)]


def serves(feature: Feature, site: Site) -> bool:
    """False for a feature that needs events which this client lacks."""
    return not feature.events or site.client.name in feature.events


def install_plans(sites: Sequence[Site], switches: Switches) -> list[Plan]:
    """A feature whose switch was not given stays as it is."""
    return _plans(sites, lambda site: _wanted(site, switches), switches)


def uninstall_plans(sites: Sequence[Site]) -> list[Plan]:
    return _plans(sites, lambda site: [], {})


def hooks_for(site: Site, features: Sequence[Feature]) -> list[Hook]:
    command = hook_command(site, [feature.argument for feature in features if feature.argument])
    events = [event for feature in features for event in feature.events.get(site.client.name, {}).items()]
    return [Hook(event, matcher, command) for event, matcher in dict.fromkeys(events)]


def _wanted(site: Site, switches: Switches) -> list[Feature]:
    present, wanted = installed(site), [STOP]
    for feature in OPTIONAL:
        switch = switches.get(feature.name)
        unasked = feature in present if present else feature.default
        if serves(feature, site) and (unasked if switch is None else switch):
            wanted.append(feature)
    return wanted


def _plans(sites: Sequence[Site], wanted: Callable[[Site], list[Feature]], switches: Switches) -> list[Plan]:
    in_use, plans = _files_in_use(sites, wanted, switches), []
    for site in sites:
        try:
            plans.append(Plan(site, list(_changes(site, wanted(site), in_use))))
        except ClaimlintError as error:
            plans.append(Plan(site, error=str(error)))
    # A shared file is changed once. A change through a link wins, since it never leaves the link dangling.
    changes = [change for plan in plans for change in plan.changes]
    chosen: dict[str, FileEdit] = {}
    for change in sorted(changes, key=lambda change: not change.document.path.is_symlink()):
        chosen.setdefault(os.path.realpath(change.document.path), change)
    return [plan._replace(changes=[one for one in plan.changes if one in chosen.values()]) for plan in plans]


def _files_in_use(
    sites: Sequence[Site], wanted: Callable[[Site], list[Feature]], switches: Switches
) -> set[str]:
    """The real paths of the skills and notes that some site will still use.

    `--no-skills` and `--no-note` take a shared file from all who share it, or it could never be removed.
    """
    chosen = {os.path.realpath(site.settings) for site in sites}
    paths: set[Path] = set()
    for site in [*sites, *(one for one in all_sites() if os.path.realpath(one.settings) not in chosen)]:
        with suppress(ClaimlintError):
            for feature in wanted(site) if site in sites else installed(site):
                if feature.events or switches.get(feature.name) is not False:
                    paths.update(texts.skill_path(site, name) for name in feature.skills)
                    paths.update([site.note] if feature.note else [])
    return set(map(os.path.realpath, paths))


def _changes(site: Site, wanted: Sequence[Feature], in_use: set[str]) -> Iterator[FileEdit]:
    settings = Settings(site)
    changes = [FileEdit(settings.document, settings.text_with(hooks_for(site, wanted)))]
    for feature in OPTIONAL:
        is_wanted = feature in wanted
        for name in feature.skills:
            if is_wanted or os.path.realpath(texts.skill_path(site, name)) not in in_use:
                changes.append(texts.skill_change(site, name, is_wanted))
        if feature.note and (is_wanted or os.path.realpath(site.note) not in in_use):
            instructions = Document(site.note)
            changes.append(
                FileEdit(instructions, texts.with_note(instructions.text, feature.note, is_wanted))
            )
    return (change for change in changes if change.text != change.document.text)


def _has(site: Site, feature: Feature, hooks: list[Hook]) -> bool:
    if feature.argument:
        return any(feature.argument in words_of(hook.command) for hook in hooks)
    if feature.events:
        return any(hook.event in feature.events.get(site.client.name, ()) for hook in hooks)
    if feature.note:
        return texts.has_note(site, feature.note)
    return any(texts.has_skill(site, name) for name in feature.skills)
