import json
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import settings

from solo.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


class Solo:
    """Runs the command line in this process. An error that is not our own fails the test."""

    def run(self, *args, env=None, input=None):
        return CliRunner().invoke(
            main, [str(arg) for arg in args], env={"COLUMNS": None, **(env or {})}, input=input, catch_exceptions=False
        )

    def __call__(self, *args, env=None):
        result = self.run(*args, env=env)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    def json(self, *args):
        return [json.loads(line) for line in self(*args, "--json").splitlines()]

    def one(self, *args):
        [result] = self.json(*args)
        return result

    def play(self, folder, *lines):
        """The objects that `solo play --json` writes: one at the start, and one for each line."""
        result = self.run("play", "--json", "--campaign", folder, input="".join(f"{line}\n" for line in lines))
        assert result.exit_code == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    def refusal(self, *args, status=1):
        result = self.run(*args)
        assert (result.exit_code, result.stdout) == (status, "")
        return result.stderr


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """No test may find the developer's own campaign, or change which one `solo play` resumes."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        patch.delenv("SOLO_CAMPAIGN", raising=False)
        yield


@pytest.fixture(scope="session")
def solo():
    return Solo()


@pytest.fixture(scope="session")
def batch(solo):
    """Adventures by their options, made once for all the tests that read them."""
    return cache(lambda *options, count=150: solo.json("adventure", "--seed", "tests", "-n", count, *options))


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
