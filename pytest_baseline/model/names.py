"""The names and exit codes that users rely on."""

PROTOCOL = "testing-protocol.md"
BASELINE = "testing-baseline.xml"
ACCEPTED = "testing-accepted"
LOCAL = ".baseline"

# Never 2: agent hosts read it as "block".
EXIT_CODES = {"PROCEED": 0, "STOP": 1, "REVIEW": 10, None: 4}
