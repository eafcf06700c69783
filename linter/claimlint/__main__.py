"""The `claimlint` program."""

import gc
import sys


def main() -> int:
    """Run the command in `sys.argv`, and return its exit status."""
    # The hook runs on every turn of an agent, and importing click would double its time.
    if sys.argv[1:2] == ["hook"] and sys.argv[2:] not in (["--help"], ["-h"]):
        from claimlint.hook.main import serve

        serve(sys.argv[2:])

    # Linting makes many objects and hardly any cycles, so the collector can come seldom, and not at exit.
    gc.set_threshold(200_000)
    try:
        from claimlint.cli.main import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:  # while importing, before `run` can answer it
        return 130
    gc.freeze()
    return status


if __name__ == "__main__":
    sys.exit(main())
