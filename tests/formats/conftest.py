import pytest

from pytest_baseline import formats


@pytest.fixture
def save(tmp_path):
    """Writes each text or bytes to a file whose name says nothing of its format."""

    def save(*contents):
        paths = [tmp_path / f"report{index}" for index in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return paths

    return save


@pytest.fixture
def results(save, tmp_path):
    return lambda *contents, succeeded=False: formats.read_tests(save(*contents), base=tmp_path, succeeded=succeeded)


@pytest.fixture
def outcomes(results):
    """The status of each case, by full id."""

    def outcomes(*contents, **options):
        cases = results(*contents, **options).cases
        return {function + case: status for function in cases for case, status in cases[function].items()}

    return outcomes


@pytest.fixture
def coverage(save, tmp_path):
    return lambda *contents: formats.read_coverage(save(*contents), base=tmp_path)


@pytest.fixture
def lint(save):
    return lambda *contents, succeeded=False: formats.read_lint(save(*contents), succeeded=succeeded)
