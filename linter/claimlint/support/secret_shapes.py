"""What keys, tokens and passwords look like."""

_VALUE = r"""(?P<secret>"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'`&;|,)]+)"""
_NAME = (
    r"(?:secret|token|pass(?:word|wd|phrase)|_pass|_pwd|credentials?"
    r"|(?:api|access|account|private|secret|_)[_-]?key)"
)

# A service's token is one of these, and then at least 16 characters.
_PREFIXES = """
    AGE-SECRET-KEY- bedrock-api-key- CLOJARS_ doo_v1_ dop_v1_ dor_v1_ dp.pt. dp.st. dt0c01. duffel_live_
    duffel_test_ eyJrIjoi fio-u- FLWSECK- FLWSECK_TEST- fm1a_ fm1r_ fm2_ fo1_ glagent- glc_ glcbt- gldt-
    glffct- glft- glimt- gloas- glpat- glptt- glrt- glsa_ glsoat- GR1348941 HRKU- hvb. hvs. lin_api_ ntn_
    ops_eyJ p8e- PMAK- pnu_ pplx- pscale_oauth_ pscale_pw_ pscale_tkn_ rdme_ rk_prod_ rubygems_ s-s4t2 sgp_
    sha256~ shippo_live_ shippo_test_ shpat_ shpca_ shppa_ shpss_ sk_prod_ sm_aat_ sm_pat_ sm_sat_ sntrys_
    sntryu_ sq0atp- sq0csp- tk-us- xapp- xkeysib-
""".split()  # noqa: SIM905 (a list would take a line for each)
# Rules out short words joined by `-` or `_`, as in a file's name.
_NOT_WORDS = r"(?!(?:(?:[a-z]{1,15}|\d{1,4})[_-]){2,9}[a-z]{1,15}(?![\w-]))"

# Tokens whose mark also occurs in ordinary text, so their whole form must match. The key is the mark.
_FORMS = {
    "a3-": r"A3-[A-Z\d]{6}-[A-Z\d-]{29,30}",  # 1Password
    ".atlasv1.": r"\w{14}\.atlasv1\.[\w=-]{60,}",  # Terraform Cloud
    "absk": r"ABSK[\w+/]{100,}=*",  # Amazon Bedrock
    "akcp": r"AKCp\w{60,}",  # Artifactory
    "api-": r"API-[A-Z\d]{26,}",  # Octopus Deploy
    "api_org_": r"api_org_[A-Za-z\d]{34}",  # Hugging Face
    "at.": r"[ps]at\.[\w-]{22}\.\w{24}\.\w{20}",  # Harness
    "cmvmd": r"cmVmd\w{59}",  # Artifactory
    "dapi": r"dapi[a-f\d]{32}",  # Databricks
    "eaa": r"EAA[CM][A-Za-z\d]{100,}|EAAA[\w-]{60}(?![\w+/=-])",  # Facebook, Square
    "ez": r"EZ[AT]K[A-Za-z\d]{54}",  # EasyPost
    "ico-": r"ico-[A-Za-z\d]{32}",  # Infracost
    "ltai": r"LTAI[A-Za-z\d]{12,20}",  # Alibaba Cloud
    "_mmk": r"\w{6}_\w{29}_mmk",  # MaxMind
    "pat": r"pat[A-Za-z\d]{14}\.[a-f\d]{64}",  # Airtable
    "pul-": r"pul-[a-f\d]{40}",  # Pulumi
    "q~": r"[\w~.]{3}\dQ~[\w~.-]{31,34}",  # Microsoft Entra
    "sg.": r"SG\.[\w-]{16,}\.[\w-]{16,}",  # SendGrid
    "sk": r"SK[a-fA-F\d]{32}",  # Twilio
    "v1.0-": r"v1\.0-[a-f\d]{24}-[a-f\d]{100,}",  # Cloudflare
    "zxlk": r"ZXlK[\w+/-]{40,}=*",  # a JSON Web Token, encoded once more
}

# Each shape is some lower-case keywords and a pattern, which is tried only on a text that holds a keyword.
# The group `secret` is masked, or else the whole match.
SHAPES = (
    (
        ("private key",),
        # The body may have dashes, as in `DEK-Info: AES-128-CBC`, and its end may have been cut off.
        r"(?i)-----BEGIN[\w -]{0,40}PRIVATE KEY[A-Z ]{0,8}-----"
        r"(?:[^-]++|-(?!----))*+(?:-----END [\w ]{0,60}-----)?",
    ),
    (("://",), r"://[^\s/:@]{0,100}:(?P<secret>[^\s/]{1,200})@"),
    # A password with a slash. In `localhost:3000/users/@me`, what follows the colon is a port.
    (
        ("://",),
        r"://[\w.%+~-]{0,100}:(?!(?:\d{1,5}|\$\{?\w+\}?|\{\w*\})?[/\\])(?P<secret>[^\s@]{1,200})@(?=[\w\[])",
    ),
    (("://",), r"(?<!http)(?<!https)://[\w.%+~-]{0,100}:(?P<secret>\d{1,5}/[^\s@]{1,200})@(?=[\w\[])"),
    (("://",), r"://(?P<secret>[\w-]{20,200})@"),
    (
        ("hook",),
        r"(?:hooks\.slack\.com/(?:services|workflows|triggers)|/api/webhooks|/webhookb2)"
        r"/(?P<secret>[\w/@+-]{16,})",
    ),
    # In a connection string. The shell's `PWD=/srv/app` is a folder.
    (
        ("pwd=",),
        r"""(?i)(?:; ?pwd=|\bpwd=(?=[^\s;]{1,200};))(?![/~$]|[a-z]:[/\\])"""
        r"""(?P<secret>\{[^}\n]{1,200}\}|[^;\s"']+)""",
    ),
    (("_session=",), r"_session=(?P<secret>[a-z\d]{32})\b"),
    (('password"',), r'(?i)key="\w{0,20}password" +value="(?P<secret>[^"\n]{1,200})"'),
    (("bearer ",), r"(?i)\bbearer +(?P<secret>(?=[a-z]{0,40}[\d._-])[\w.~+/=-]{8,})"),
    (
        ("authorization",),
        r"(?i)authorization[\"']?: *[\"']?(?:(?:basic|bearer|token) +)?+(?P<secret>[\w.~+/=-]{8,})",
    ),
    (("cookie:",), r"(?i)cookie: *(?P<secret>[\w-]{1,100}=[^\n\"']+)"),
    (("curl",), r"(?:\s-u|--user)[ =]?[\"']?[^\s:\"']{0,100}:(?P<secret>[^\s\"']+)"),
    (("mysql", "mariadb", "sshpass"), rf"(?:(?:mysql|mariadb)[^\n|;&]{{0,200}}? -p|sshpass -p ?){_VALUE}"),
    (("eyj",), r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"),
    (("akia", "asia", "abia", "acca", "aiza"), r"\b(?:(?:A[BKS]IA|ACCA)[A-Z0-9]{16}\b|AIza[\w-]{30,})"),
    (
        tuple(prefix.lower() for prefix in _PREFIXES),
        rf"(?<![A-Za-z0-9])(?:{'|'.join(_PREFIXES).replace('.', '[.]')}){_NOT_WORDS}"
        r"(?=[\w+/=.-]{0,40}[A-Z\d])[\w+/=.-]{15,}[\w=-]",
    ),
    *(((mark,), rf"(?<![A-Za-z0-9])(?:{form})(?![A-Za-z0-9])") for mark, form in _FORMS.items()),
    (
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_", "xox", "sk-", "sk_", "rk_", "whsec_"),
        r"(?<![A-Za-z0-9])(?:gh[pousr]_|github_pat_|xox[a-z]-|sk-|[sr]k_(?:live|test)_|whsec_)"
        rf"{_NOT_WORDS}[\w-]{{16,}}",
    ),
    (("npm_", "hf_", "pypi-"), r"\b(?:(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,})"),
    (("secret", "token", "pass", "pwd", "credential", "key"), rf"(?i){_NAME}=(?![=$]){_VALUE}"),
    (("secret", "token", "pass", "key"), rf"(?i)(?<![\w-])--[a-z-]{{0,30}}{_NAME} (?![-$]){_VALUE}"),
    # After a colon or a spaced equals sign, prose is likelier than a secret: the value must be quoted or odd.
    (
        ("secret", "token", "pass", "pwd", "credential", "key"),
        rf"""(?i){_NAME}["']?(?::| ?=>| =) ?"""
        rf"""(?=["'][^\s"']{{6}}|(?=[\w+/=!@#%*.-]{{8}})[a-z_-]{{0,60}}\d){_VALUE}""",
    ),
)
