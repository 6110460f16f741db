import json
import re
import shlex
from functools import cache

import pytest

# The dice of a countdown that cannot fire.
NEVER = "d6+999"


class Evening:
    """A campaign, played through its commands, beside the whole adventure that the player cannot see."""

    def __init__(self, solo, folder, adventure):
        self.solo, self.folder, self.adventure = solo, folder, adventure
        self.scenes = {scene["id"]: scene for scene in adventure["scenes"]}
        self.places = {place["id"]: place["name"] for place in adventure["places"]}

    def run(self, line):
        return self.solo.run(*shlex.split(line), "--campaign", self.folder, "--json")

    def __call__(self, *lines):
        """The text of the last. `last` is then its whole object."""
        for line in lines:
            result = self.run(line)
            assert result.exit_code == 0, result.stderr
            self.last = json.loads(result.stdout)
        if "known" not in self.last:
            # A command with an object of its own gives what followed from it as events.
            told = "\n".join(f"{event['story']}\n{event['mechanics']}" for event in self.last.get("events", ()))
            self.last = self.last | json.loads(self.run("status").stdout) | {"text": told, "result": self.last}
        return self.last["text"]

    def log(self):
        return self.solo("log", "--campaign", self.folder)

    def refusal(self, line):
        return self.solo.refusal(*shlex.split(line), "--campaign", self.folder)

    def offered(self, start=""):
        return [option["command"] for option in self.last["options"] if option["command"].startswith(start)]

    def rolled(self, line, *, succeeds):
        """With the best faces or the worst, and no trade. A contest that it opens is left open."""
        refused = self.run(f"{line} --dice {','.join('1' * 12)}").stderr
        faces = ["1" if succeeds else sides for sides in re.findall(r"\bd(\d+)", refused)]
        text = self(f"{line} --dice {','.join(faces)}" if faces else line)
        return text + self(self.offered("trade")[0]) if self.offered("trade") else text

    def result(self, line):
        self(line)
        return self.last["result"]

    def numbers(self, hero=0):
        return self.result("status")["heroes"][hero]["numbers"]

    def cast(self, role):
        return [person for person in self.adventure["cast"] if person["role"] == role]

    def name(self, role):
        return self.cast(role)[0]["name"]

    def evidence_in(self, scene):
        return [piece["id"] for piece in self.adventure["evidence"] if piece["scene"] == scene]

    def first_with(self, role):
        return next(id for id, scene in self.scenes.items() if self.cast(role)[0]["id"] in scene["cast"])

    def find_all(self):
        self("gm found --spoilers " + " ".join(piece["id"] for piece in self.adventure["evidence"]))

    def finish(self, *, wins):
        """Play the finale out, with the best of dice or by giving in."""
        text = self.rolled("try 1", succeeds=wins)
        while self.offered("act"):
            text += self.rolled(self.offered("act attack")[-1], succeeds=True) if wins else self("act yield")
        return text + self("decide") if self.offered("decide") else text


@pytest.fixture(scope="session")
def grown(solo):
    return cache(lambda options: solo.one("adventure", *options.split()))


@pytest.fixture
def begin(solo, grown, write, tmp_path):
    """Its countdown never fires, unless another is given. `benefit` is what a clue buys in every scene."""

    def begin(
        options="--mystery --foundation living-world", *more, seed="gm", countdown=NEVER, benefit=None, at="game"
    ):
        adventure = grown(f"--seed {seed} {options}")
        write(f"{at}/tables/countdown.toml", f'[rule]\nrows = [{{ text = "Time.", add = 1, dice = "{countdown}" }}]')
        if benefit:
            row = f'{{ roll = "1-12", key = "{benefit}", text = "A benefit." }}'
            write(f"{at}/tables/clues.toml", f'[benefits]\ndice = "d12"\nrows = [{row}]')
        evening = Evening(solo, tmp_path / at, adventure)
        saved = write("adventure.json", json.dumps(adventure))
        evening.last = solo.one("new", evening.folder, "--adventure", saved, "--seed", seed, *more)
        return evening

    return begin
