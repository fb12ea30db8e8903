"""Programs that run another one."""

from __future__ import annotations

from .arguments import Arguments

_UV = "--with --from --python -p --project --package --extra --group --env-file --with-requirements --with-editable"
# Each wrapper's options that take a value, and how many operands come before the command.
_WRAPPERS = {
    **dict.fromkeys(("command", "builtin", "nohup", "setsid", "busybox", "chronic", "!"), ("", 0)),
    **dict.fromkeys(("sudo", "doas"), ("-u -g --user --group", 0)),
    **dict.fromkeys(("npx", "bunx", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec"), ("-p --package", 0)),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "rye run", "bundle exec"), ("", 0)),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run", "pixi run"), ("-n --name -p --prefix -e", 0)),
    **dict.fromkeys(("uv run", "uvx", "uv tool run"), (_UV, 0)),
    **dict.fromkeys(("timeout", "gtimeout"), ("-s --signal -k --kill-after", 1)),
    "pipx run": ("--spec --python", 0),
    "env": ("-u --unset -C --chdir", 0),
    "exec": ("-a", 0),
    "time": ("-f -o", 0),
    "nice": ("-n", 0),
    "ionice": ("-c -n", 0),
    "stdbuf": ("-i -o -e", 0),
    "watch": ("-n --interval", 0),
    "flock": ("-w", 1),
    "direnv exec": ("", 1),
    "git bisect run": ("", 0),
}


def wrapped(program: str, words: list[str]) -> tuple[list[str], str] | None:
    """The command that a wrapper runs, and the folder that it moves to; None if this is no wrapper."""
    for length in range(3):
        if known := _WRAPPERS.get(" ".join([program, *words[:length]])):
            given = Arguments(words[length:], f"{known[0]} --directory", leading=True)
            command = given.operands[known[1] :]
            return command, given.value("-C --chdir --directory")
    return None
