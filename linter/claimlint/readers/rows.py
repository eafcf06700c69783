"""The rows of a data set: objects that hold a trajectory under one key, and its id under another."""

from __future__ import annotations

from claimlint.readers.values import mappings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from claimlint.readers.values import Json

_IDS = ("id", "instance_id", "task_id", "trajectory_id", "traj_id", "sample_id", "session_id", "run_id")
_TRAJECTORIES = ("messages", "history", "events", "trajectory", "transcript", "conversation")


def id_of(row: Json) -> str:
    return next((str(row[key]) for key in _IDS if type(row.get(key)) in (str, int) and row[key] != ""), "")


def is_row(record: Json) -> bool:
    return bool(id_of(record)) and any(key in record for key in _TRAJECTORIES)


def records_in(row: Json) -> list[Json]:
    """The records of a row's trajectory. Early OpenHands pairs them, as `[action, observation]`."""
    entries: list[object] = next((row[key] for key in _TRAJECTORIES if type(row.get(key)) is list), [])
    return [record for entry in entries for record in mappings(entry if type(entry) is list else [entry])]
