"""`run JOB` runs a tier's tests; `count JOB` turns the lines that they executed into coverage.

`wait PIPE` is a `run` that reads its job from that file descriptor.
"""

import sys

from . import job as jobs
from . import wire

if __name__ == "__main__":
    action, path = sys.argv[1:]
    if action == "wait":
        from .standby import wait_for_job

        path = wait_for_job(int(path))
    with open(path, "rb") as file:
        job = jobs.Job(**wire.loads(file.read()))
    jobs.lend_coverage(job)
    if action == "count":
        from .count import count

        count(job)
    else:
        from .launch import launch

        sys.exit(launch(job))
