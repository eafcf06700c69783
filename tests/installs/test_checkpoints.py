"""The Action fetches the Entire checkpoints that a change names."""

import os
import subprocess
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from installs.action_runner import TOKEN
from workbench import Repo, false_claim, true_claim

INPUTS = {"git-ref": "entire/checkpoints/v1"}
FIRST, SECOND, THIRD = (f"01JB8Z3V5K7N9Q2R4T6W8X0Y{end}" for end in ("AA", "BB", "CC"))


def fetched(job):
    refs = subprocess.check_output(["git", "for-each-ref", "refs/entire"], cwd=job.workspace, text=True)
    return [line.rpartition("/")[2] for line in refs.splitlines()]


def test_both_layouts_are_read_and_a_missing_checkpoint_is_a_warning(host):
    logs = {"ab/0123456789/0/full.jsonl": false_claim("a"), "cd/0123456789/0/full.jsonl": false_claim("b")}
    host.repo.store("entire/checkpoints/v1", logs)
    host.repo.checkpoint(SECOND, false_claim("unnamed"))
    message = host.repo.checkpoint(FIRST, false_claim("c"))
    message += f"\nEntire-Checkpoint: ab0123456789\nEntire-Checkpoint: {THIRD}"
    job = host.pull_request({"app.py": ""}, message=message, inputs=INPUTS)
    assert (job.status, job.outputs["errors"], fetched(job)) == (1, "2", [FIRST])
    assert f"checkpoint {THIRD}, which was not found" in job.summary
    assert "could not fetch" not in job.log


def test_what_a_merged_checkpoint_of_the_same_session_held_is_not_new(host):
    host.repo.commit(message=host.repo.checkpoint(FIRST, false_claim("a")))
    message = host.repo.checkpoint(SECOND, false_claim("a") + true_claim("b"))
    job = host.pull_request({"app.py": ""}, message=message, inputs=INPUTS)
    assert (job.status, job.outputs["claims"], job.annotations) == (0, "1", [])
    assert host.job("schedule", {}, inputs=INPUTS).outputs["claims"] == "2"


def test_a_checkout_of_a_few_commits_does_not_hide_the_earlier_ones(host):
    message = host.repo.checkpoint(FIRST, false_claim("a"))
    host.repo.git("switch", "-c", "topic")
    host.repo.commit(message=message)
    host.repo.commit()
    assert host.review("topic", depth=2, inputs=INPUTS).status == 1


def test_a_forks_checkpoint_is_fetched_from_the_fork(host, tmp_path):
    fork = Repo(tmp_path / "fork", host.repo)
    message = fork.checkpoint(FIRST, false_claim("a"))
    assert host.pull_request({"app.py": ""}, message=message, fork=fork, inputs=INPUTS).status == 1


@pytest.fixture
def private_server(host):
    """Serves the repository on loopback, to those who have the job's token."""
    login = b64encode(f"x-access-token:{TOKEN}".encode()).decode()

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            if self.headers.get_all("Authorization") != [f"Basic {login}"]:
                return self.send_error(403)
            path, _, query = self.path.partition("?")
            variables = {
                "GIT_PROJECT_ROOT": str(host.folder),
                "GIT_HTTP_EXPORT_ALL": "1",
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "REQUEST_METHOD": self.command,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            }
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = subprocess.check_output(["git", "http-backend"], input=body, env=os.environ | variables)
            return self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply)

        do_GET = do_POST = answer

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        os.environ.update(GITHUB_SERVER_URL=f"http://127.0.0.1:{server.server_port}", no_proxy="127.0.0.1")
        yield f"{os.environ['GITHUB_SERVER_URL']}/origin"
        server.shutdown()


def test_a_private_repository_is_fetched_from_with_the_jobs_token(host, private_server):
    message = host.repo.checkpoint(FIRST, false_claim("a"))
    job = host.pull_request({"app.py": ""}, message=message, origin=private_server, inputs=INPUTS)
    assert (job.status, fetched(job)) == (1, [FIRST])
    assert "extraheader" not in (job.workspace / ".git/config").read_text("utf-8")
    job = host.review("topic", origin=private_server, inputs=INPUTS | {"token": ""})
    assert job.status == 2
    assert "could not fetch" in job.log
