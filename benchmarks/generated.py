"""Made-up projects of a given size. Each function yields paths with their text."""

PER_FILE = 100


def tests(count):
    """Each test is a function of its own, which makes the largest inventory."""
    for part, start in enumerate(range(0, count, PER_FILE)):
        steps = (
            f"def step_{n}(value):\n    if value < 0:\n        return 0\n    return value + {n}\n" for n in range(10)
        )
        yield f"app/part_{part}.py", "\n\n".join(steps)
        cases = (
            f"def test_case_{n}():\n    assert part.step_{n % 10}({n}) == {n + n % 10}\n"
            for n in range(start, min(start + PER_FILE, count))
        )
        yield f"tests/test_part_{part}.py", "\n\n".join([f"from app import part_{part} as part\n", *cases])


def files(count):
    yield from tests(PER_FILE)
    for n in range(count):
        yield f"assets/{n // 1000}/{n // 20}/{n}.txt", f"Asset {n}\n"


def timed(seconds_of_work, sums_a_second):
    """Twenty tests that compute for half of their time and wait for the other half."""
    work = f"    time.sleep(EFFORT * {seconds_of_work / 40})\n"
    work += f"    return sum(range(int(EFFORT * {int(sums_a_second * seconds_of_work / 40)})))\n"
    yield "app/work.py", f"import time\n\nEFFORT = 1\n\n\ndef work():\n{work}"
    cases = (f"def test_work_{n}():\n    assert work() > 0\n" for n in range(20))
    yield "tests/test_work.py", "\n\n".join(["from app.work import work\n", *cases])
