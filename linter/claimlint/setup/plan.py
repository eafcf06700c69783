"""What is set up at a site, and the changes that would bring it to a given set of features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from claimlint.setup import texts
from claimlint.setup.changes import Document, FileEdit
from claimlint.setup.clients import Site, all_sites
from claimlint.setup.command import hook_command, words_of
from claimlint.setup.features import OPTIONAL, STOP, Feature
from claimlint.setup.settings import Hook, Settings


def installed(site: Site) -> list[Feature]:
    """Nothing counts where there is no hook, since a project's scopes share their skills."""
    hooks = Settings(site).hooks()
    return [feature for feature in (STOP, *OPTIONAL) if hooks and _has(site, feature, hooks)]


def serves(feature: Feature, site: Site) -> bool:
    """False for a feature that needs events which this client lacks."""
    return not feature.events or site.client.name in feature.events


def install_plan(site: Site, switches: Mapping[str, bool | None]) -> list[FileEdit]:
    """A feature whose switch was not given stays as it is."""
    present = installed(site)
    wanted = [STOP]
    for feature in OPTIONAL:
        switch = switches.get(feature.name)
        unasked = feature in present if present else feature.default
        if serves(feature, site) and (unasked if switch is None else switch):
            wanted.append(feature)
    return _plan(site, wanted, keeps_skills=not present)


def uninstall_plan(site: Site) -> list[FileEdit]:
    siblings = [
        other for other in all_sites() if other.folder == site.folder and other.settings != site.settings
    ]
    return _plan(site, [], keeps_skills=any(map(installed, siblings)))


def hooks_for(site: Site, features: Sequence[Feature]) -> list[Hook]:
    command = hook_command(site.scope, [feature.argument for feature in features if feature.argument])
    events = [event for feature in features for event in feature.events.get(site.client.name, {}).items()]
    return [Hook(event, matcher, command) for event, matcher in dict.fromkeys(events)]


def _plan(site: Site, wanted: Sequence[Feature], *, keeps_skills: bool) -> list[FileEdit]:
    settings = Settings(site)
    changes = [FileEdit(settings.document, settings.text_with(hooks_for(site, wanted)))]
    instructions = Document(site.note)
    text = instructions.text
    for feature in OPTIONAL:
        if feature in wanted or not keeps_skills:
            changes += [texts.skill_change(site, name, feature in wanted) for name in feature.skills]
        if feature.note:
            text = texts.with_note(text, feature.note, feature in wanted)
    changes.append(FileEdit(instructions, text))
    return [change for change in changes if change.text != change.document.text]


def _has(site: Site, feature: Feature, hooks: list[Hook]) -> bool:
    if feature.argument:
        return any(feature.argument in words_of(hook.command) for hook in hooks)
    if feature.events:
        return any(hook.event in feature.events.get(site.client.name, ()) for hook in hooks)
    if feature.note:
        return texts.has_note(site, feature.note)
    return any(texts.has_skill(site, name) for name in feature.skills)
