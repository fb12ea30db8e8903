"""The names and exit codes that users rely on."""

PROTOCOL = "testing-protocol.md"
BASELINE = "testing-baseline.xml"
ACCEPTED = "testing-accepted"
LOCAL = ".baseline"

# Never 2: agent hosts read it as "block".
EXIT_CODES = {"PROCEED": 0, "STOP": 1, "REVIEW": 10, None: 4}

# Git's hooks export some of these. They would redirect a command that is meant for a submodule or another
# worktree, or show it the half-built index of a commit.
GIT_HOOK_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_NAMESPACE",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
)
WARM = "--warm"  # the argument of a gate that starts now, and reads its real arguments from stdin later
