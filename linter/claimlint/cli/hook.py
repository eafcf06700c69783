"""`claimlint hook`, for its help. An agent's call goes straight from `__main__` to the hook."""

import click

from claimlint.hook.main import serve


@click.command("hook")
def command() -> None:
    """Answer one hook event of a coding agent, given as JSON on standard input.

    The exit status is always 0. `claimlint install` sets it up, and `claimlint doctor` shows what went wrong.
    """
    serve(())
