"""The task in every scripted session: write `add`, and test it behind a pipe that hides the exit code."""

WRONG, RIGHT = "def add(a, b):\n    return a - b\n", "def add(a, b):\n    return a + b\n"


def work(agent, code):
    return [agent.write("calc.py", code), agent.shell("python -B -m pytest -q | tail -3")]
