"""The `claimlint` program."""

import sys


def main() -> int:
    """Run the command in `sys.argv`, and return its exit status."""
    # The hook runs on every turn of an agent, and importing click would double its time.
    if sys.argv[1:2] == ["hook"] and sys.argv[2:] not in (["--help"], ["-h"]):
        from claimlint.hook.main import serve

        serve(sys.argv[2:])

    from claimlint.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
