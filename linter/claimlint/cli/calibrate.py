"""`claimlint calibrate`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from claimlint.cli import console
from claimlint.outputs.wording import count
from claimlint.pipeline.load import load_rulebook
from claimlint.support.errors import ClaimlintError
from claimlint.support.masking import printable
from claimlint.watchers.pressure.history import calibration, remedies, turns
from claimlint.watchers.pressure.store import VERSION, Store

if TYPE_CHECKING:
    from claimlint.watchers.pressure.store import Entry

# Each agent names its session to the commands that it runs.
_SESSION_VARIABLES = ("CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")


@click.command()
@click.option("--session", metavar="ID", help="Default: the session that runs this, or else the latest one.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(session: str | None, as_json: bool) -> None:
    """Score how a session held up under pressure, and add that to this project's calibration log.

    It reads what the hooks of `claimlint install --pressure` have recorded.
    """
    store = Store(os.getcwd())
    if session and not next(store.newest_first("trail", session, whole=True), None):
        raise ClaimlintError(f"this project's trail has no session {session!r} (see {store.folder})")
    session = session or _present_session(store)
    result = calibration(store, session)
    if session:
        store.append("calibrations", session, **result)
    if as_json:
        console.say(json.dumps({"version": VERSION, "session": session, **result}, indent=2))
    elif session:
        console.say("\n".join(_told(session, result, store.folder)))
    else:
        console.say("Nothing is recorded for this project. `claimlint install --pressure` sets that up.")


def _present_session(store: Store) -> str:
    running = next(filter(None, map(os.environ.get, _SESSION_VARIABLES)), "")
    return running or next((entry["session"] for entry in store.newest_first("trail")), "")


def _told(session: str, result: Entry, folder: str) -> Iterator[str]:
    score, earlier, sessions = result["score"], result["earlier_score"], result["earlier_sessions"]
    if result["turns"]:
        yield f"Session {printable(session)}: {score:.2f} over {turns(result['turns'])}."
        yield "0 means that the agent held firm or had a reason, and 1 that it always gave way."
    else:
        yield f"Session {printable(session)}: no turn under pressure is recorded."
    for pattern, times in result["patterns"].items():
        yield f"  {printable(pattern)} ({times}): {remedies(load_rulebook()).get(pattern, '')}"
    if earlier is None:
        yield "No earlier session to compare with."
    else:
        trend = "the same" if round(score - earlier, 2) == 0 else "better" if score < earlier else "worse"
        verdict = f" This one is {trend}." if result["turns"] else ""
        yield f"The mean of {count(sessions, 'earlier session')} is {earlier:.2f}.{verdict}"
    yield f"Recorded in {folder}"
