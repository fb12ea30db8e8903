import shutil
import subprocess

import pytest


class Disk:
    """A small file system of the test's own."""

    def __init__(self, path):
        self.path = path

    def leave(self, pages):
        """Fills it but for this many pages."""
        filler = self.path / "filler"
        filler.unlink(missing_ok=True)
        filler.write_bytes(bytes(max(shutil.disk_usage(self.path).free - pages * 4096, 0)))

    def free(self):
        (self.path / "filler").unlink()

    def remount(self, option):
        subprocess.run(["mount", "-o", f"remount,{option}", self.path], check=True)


@pytest.fixture
def disk(tmp_path):
    path = tmp_path / "disk"
    path.mkdir()
    command = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", path]
    if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("a tmpfs cannot be mounted here")
    yield Disk(path)
    subprocess.run(["umount", "--lazy", path], check=True)
