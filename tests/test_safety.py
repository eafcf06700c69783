import pytest

from claimlint.support.masking import mask_secrets, plain, printable

# Put together at run time, so that scanners do not take this file for a leak.
RANDOM = "Zq8x" * 9


@pytest.mark.parametrize(
    "template",
    [
        "GITHUB_TOKEN={} gh pr create",
        "export DB_PASSWORD='a b {}'",
        "PGPASSWORD={} psql",
        "deploy --api-key {} --prod",
        "deploy --token={}",
        'curl -H "Authorization: Bearer {}" localhost',
        'curl -H "Authorization: Basic {}" localhost',
        'curl -H "X-Api-Key: {}" localhost',
        'curl -H "Cookie: sid={}" localhost',
        "curl -u admin:{} localhost",
        "curl 'localhost/?page=2&access_token={}'",
        "mysql -u root -p{} shop",
        "postgres://app:{}@db/shop",
        "postgres://app:p@{}@db/shop",
        "git push https://{}@example.com/a.git",
        '{{"client_secret": "{}"}}',
        "password: {}",
        "'secret_key' => '{}'",
        'api_key = "{}"',
        "used ghp_{}",
        "used github_pat_{}",
        "used sk-ant-api03-{}",
        "used sk_live_{}",
        "used xoxb-{}",
        "used npm_{}",
        "used AIza{}",
        "used eyJ{0}.{0}.{0}",
        "https://hooks.slack.com/services/T0/B0/{}",
        "-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
        "-----BEGIN PRIVATE KEY-----\n{}",
        "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0F\n\n{}\n-----END",
        "postgres://app:a/{}@db/shop",
        "amqp://app:{0}/{0}+=@queue:5672",
        "Server=db;Uid=app;Pwd={};",
        "Server=db; PWD={{a;{}}}",
        "Pwd={};Server=db",
        "AccountName=shop;AccountKey={}==;",
        '<add key="ClearTextPassword" value="{}" />',
        "used SG.{0}.{0}",
        "used glrt-{0}.01.{0}",
        "used hvs.{}",
        "used dp.pt.{}",
        "used AGE-SECRET-KEY-1{}",
        "used sntrys_{0}+/{0}",
        "used abc1Q~{:.32}",
        "https://shop.webhook.office.com/webhookb2/{0}@{0}/IncomingWebhook/{0}",
    ],
)
def test_a_secret_is_masked(template):
    masked = mask_secrets(template.format(RANDOM))
    assert "Zq8x" not in masked
    assert "[secret]" in masked
    assert mask_secrets(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        "36 passed, 1 failed in 0.2s",
        "test_expired_token: passed",
        "FAILED tests/test_token.py::test_password_reset - assert token == 3",
        "Fixed the refresh token: expiry is now checked",
        "The bearer authentication tests pass",
        "GITHUB_TOKEN=$TOKEN gh pr create",
        "logs/sk-learn-experiments-2026-notes.jsonl",
        "pytest -k task-queue-retries-with-backoff",
        "commit 5d1e7a3c9b42c0e5d1e7a3c9b42c0e5d1e7a3c9b",
        "git push git@example.com:team/app.git",
        "curl http://localhost:3000/users/@me",
        "mkdir -p build && docker run -u 1000:1000 app",
        "max_tokens=4096 sort --key=2",
        "GET http://localhost:5173/node_modules/@vite/client",
        "curl http://localhost:$PORT/pkg/left-pad@1.3.0",
        "at file://C:/shop/node_modules/@scope/a.js",
        "PWD=/srv/app; OLDPWD=/srv; pwd=$(pwd);",
        "rubygems_mfa_required_for_owners and hvs.configuration.settings",
        "API-DOCUMENTATION.md, SG.Orders.Tests, pul-request-template",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert mask_secrets(text) == text


def test_what_surrounds_a_secret_stays():
    key = f"-----BEGIN EC PRIVATE KEY-----\nDEK-Info: DES-EDE3-CBC\n{RANDOM}\n-----END EC PRIVATE KEY-----"
    assert mask_secrets(f"{key}\n3 passed") == "[secret]\n3 passed"
    assert mask_secrets("redis://app:a/b@cache/0 Uid=app;Pwd=x1;Port=1") == (
        "redis://app:[secret]@cache/0 Uid=app;Pwd=[secret];Port=1"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\x1b[31mred\x1b[0m", "red"),
        ("\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x07", "link"),
        ("a\x00\x08\x7f\x9bb", "ab"),
        ("fail\u202eed\u2066\U000e0041", "failed"),
        ("one\r\ntwo\rthree\u2028four", "one\ntwo\nthree\nfour"),
        ("half \ud83d", "half ?"),
        ("テスト\t✅ 👩\u200d💻\n", "テスト\t✅ 👩\u200d💻\n"),
    ],
)
def test_plain_text(text, expected):
    assert plain(text) == expected


def test_an_escape_cannot_hide_a_secret_from_the_mask():
    assert printable(f"gh\x1b[0mp_{RANDOM}") == "[secret]"


def test_no_line_is_left_that_a_ci_runner_would_obey():
    assert printable("a::b\n  ::error::x ##[group]", lines=True) == "a::b\n  : :error::x ## [group]"


def test_a_password_may_look_like_a_port_and_a_path():
    assert mask_secrets("mysql://app:2024/tulip@db/shop") == "mysql://app:[secret]@db/shop"
