# Starts pytest-baseline in this project's own environment: sh .agents/pytest-baseline/run.sh check
# Hooks read this at every stop, so it starts no other program until it has found Python.

root=${baseline_root:-$(dirname "$0")/../..}

for environment in "$root/.venv" "$root/venv" "$root/.env" "$root/env"; do
    [ -f "$environment/bin/pytest-baseline" ] && exec "$environment/bin/python" -P -m pytest_baseline "$@"
    [ -f "$environment/Scripts/pytest-baseline.exe" ] && exec "$environment/Scripts/pytest-baseline.exe" "$@"
done

# The interpreter that last ran `pytest-baseline install` in this working tree.
if [ -f "$root/.baseline/interpreter" ] && IFS= read -r python <"$root/.baseline/interpreter" && [ -x "$python" ]; then
    exec "$python" -P -m pytest_baseline "$@"
fi

command -v pytest-baseline >/dev/null && exec pytest-baseline "$@"

for program in "$root"/*/.venv/bin/pytest-baseline; do
    [ -f "$program" ] && exec "$program" "$@"
done
[ -f "$root/poetry.lock" ] && command -v poetry >/dev/null && exec poetry run pytest-baseline "$@"
[ -f "$root/Pipfile" ] && command -v pipenv >/dev/null && exec pipenv run pytest-baseline "$@"

echo "pytest-baseline is not in this project's environment; install it there, then run: pytest-baseline install" >&2
exit 4
