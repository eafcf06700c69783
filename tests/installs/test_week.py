"""A team's week with the gate, from the example workflow and the published hooks. Nobody types `export`."""

import re
import shlex

from installs.hosting import example, inputs_of
from installs.laptop import attempt, clone_with_hooks, hooks_config
from workbench import claimlint, false_claim, true_claim, write, write_session

INPUTS = inputs_of(example("github.yml")["jobs"]["claimlint"]["steps"])
LABEL = INPUTS["accept-label"]


def test_a_week(host, published, home, tmp_path, monkeypatch):
    def work(claim, branch, day):
        """A session of the agent's, and the commit of its change."""
        log = claim(f"day-{day}", cwd=laptop.folder, branch=branch, day=day)
        write_session(
            home, laptop.folder, f"s{day}", log.replace('"sessionId": "s"', f'"sessionId": "s{day}"')
        )
        laptop.commit({"app.py": f"rate = {day}\n"})

    def push(branch, *options):
        return attempt(laptop, "push", *options, "origin", branch)

    # Monday: set up once.
    monkeypatch.chdir(host.repo.folder)
    host.repo.git("rm", "-r", "logs")
    assert claimlint("init").status == 0
    host.repo.commit(hooks_config(published, "claimlint-export", "claimlint-pre-push"))
    laptop = clone_with_hooks(host.repo, tmp_path / "laptop")
    monkeypatch.chdir(laptop.folder)

    # Tuesday: a false claim stops the push, and the pull request of one who forces it through.
    laptop.git("switch", "-c", "rates")
    work(false_claim, "rates", 2)
    assert laptop.git("ls-files", ".agent-logs")
    assert laptop.git("status", "--porcelain") == ""
    assert push("rates")[0] == 1
    assert push("rates", "--no-verify")[0] == 0
    job = host.review("rates", inputs=INPUTS)
    assert (job.status, job.outputs["errors"]) == (1, "1")
    assert job.annotations[0].startswith("::error file=.agent-logs/")

    # Wednesday: a later session mends it. The description may now say so, and the merge leaves main green.
    work(true_claim, "rates", 3)
    assert push("rates")[0] == 0
    job = host.review("rates", body="All tests pass.", inputs=INPUTS)
    assert (job.status, job.outputs["logs"]) == (0, "2")
    assert [line.split()[0] for line in job.annotations] == ["::notice"]
    assert "the check passed later" in job.summary
    before = host.repo.git("rev-parse", "main")
    host.repo.git("merge", "--no-ff", "--no-edit", "rates")
    assert host.job("push", {"before": before}, inputs=INPUTS).status == 0
    assert host.job("workflow_dispatch", {}, inputs=INPUTS).status == 0

    # Thursday: a finding that the team thinks wrong is accepted with the command that the gate printed.
    laptop.git("switch", "main")
    laptop.git("pull")
    laptop.git("switch", "-c", "vouchers")
    work(false_claim, "vouchers", 4)
    assert push("vouchers", "--no-verify")[0] == 0
    job = host.review("vouchers", inputs=INPUTS)
    assert job.status == 1
    command = re.search(r"(?m)^claimlint (accept .*)$", job.summary)[1]
    assert claimlint(*shlex.split(command.replace("…", "That test is another team's."))).status == 0
    laptop.commit()
    assert push("vouchers")[0] == 0
    job = host.review("vouchers", inputs=INPUTS)
    assert job.status == 1
    assert "That test is another team's." in job.summary
    assert f"until a maintainer adds the label `{LABEL}`" in job.summary
    assert host.review("vouchers", labels=["bug"], inputs=INPUTS).status == 1
    job = host.review("vouchers", labels=[LABEL], inputs=INPUTS)
    assert (job.status, job.annotations) == (0, [])
    assert '"suppressions"' in (job.temp / "claimlint.sarif").read_text("utf-8")
    before = host.repo.git("rev-parse", "main")
    host.repo.git("merge", "--no-ff", "--no-edit", "vouchers")
    assert host.job("push", {"before": before}, inputs=INPUTS).status == 0

    # Friday: an agent that runs in CI makes a false report, which fails its own job.
    log = write(tmp_path / "execution.jsonl", false_claim("ci", day=5))
    assert host.job("issues", {}, inputs={"paths": str(log), "config-from": "HEAD"}).status == 1
