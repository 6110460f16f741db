"""How often a careful player triumphs, and how often one who picks at random does.

Each plays default adventures with a new hero. Both are given only a `Sight`: the menu, the casebook and their own
chances.
"""

import argparse
import re
import shlex
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from math import sqrt
from random import Random

from solo.campaign import moves, party
from solo.campaign.campaign import Campaign
from solo.campaign.draft import Draft
from solo.campaign.gm import efforts, going, quests, talking
from solo.campaign.gm.case import Case
from solo.campaign.gm.master import Master
from solo.campaign.lines import Kind
from solo.campaign.state import State
from solo.cli.rulebook import built
from solo.render.casebook import casebook
from solo.rules.game import Game, Option
from solo.rules.ruleset import RULESETS, ruleset
from solo.rules.vocabulary import Difficulty, Skill
from solo.story.adventure.outline import Wishes
from solo.story.heroes import imagine_hero
from solo.story.npcs import Fixed
from solo.tables.library import Library

MOST_MOVES = 600
SHARED_OPTIONS = ("seed", "as_json", "packs", "count", "faces", "named", "save")
# Words are taken to be the same if they begin with so many of the same letters.
STEM = 4
IDLE = {"wear", "with", "from", "that", "alwa", "ever", "abou", "much", "when", "like", "over", "leav", "keep", "carr"}


@dataclass(frozen=True)
class Sight:
    """`question` is that of an open choice. `chance` is the hero's at a medium check of the skill in a label."""

    options: list[Option]
    question: str | None
    book: Callable[[], dict]
    chance: Callable[[str], float]


Player = Callable[[Sight, Random], Option]


@cache
def shelf(rules: str) -> tuple[Library, Game]:
    library = Library()
    return library, ruleset(rules, library).game()


def run(draft: Draft, command: str) -> None:
    """What the command line would do with an offered move, without a journal or any printing."""
    name, *words = shlex.split(command)
    heroes = list(draft.party)
    if name in draft.game.commands:
        given = built(draft.game.commands[name]).make_context(name, words).params
        own = {key: value for key, value in given.items() if key not in SHARED_OPTIONS}
        moves.take_report(draft, draft.game.commands[name].run(draft.moment(heroes), **own))
    elif name == "try":
        efforts.slip_past(Master(draft)) if words == ["--unseen"] else moves.attempt(draft, words[0], None, heroes, 0)
    elif name == "talk":
        master = Master(draft)
        talking.put(master, words[0], int(words[2]), heroes) if words[1:] else talking.talk(master, words[0], heroes)
    else:
        {
            "clue": lambda: moves.spend_clue(draft, heroes[0], None),
            "decide": lambda: efforts.decide(draft, None),
            "search": lambda: efforts.search(Master(draft), heroes),
            "go": lambda: going.go(Master(draft), words[0]),
            "accuse": lambda: going.accuse(Master(draft), words[0]),
            "confront": lambda: going.confront(Master(draft)),
        }[name]()


def sight_of(campaign: Campaign) -> Sight:
    def chance(label: str) -> float:
        [hero] = campaign.party.values()
        skill = next(each for each in Skill if label.endswith(f"({campaign.rules.check(each)})"))
        return float(campaign.game.chance(hero, skill, Difficulty.MEDIUM))

    pending = campaign.pending
    return Sight(moves.options(campaign), pending and pending.question, lambda: casebook(Case(campaign)), chance)


def at_random(sight: Sight, chance: Random) -> Option:
    return chance.choice(sight.options)


def careful(sight: Sight, chance: Random) -> Option:
    """Uses the best skills, gathers all the evidence, saves its bonuses for the finale, and reasons out the culprit."""
    options = sight.options

    def offered(start: str, saying: str = "") -> list[Option]:
        return [option for option in options if option.command.startswith(start) and saying in option.label]

    if sight.question is not None:
        is_free = sight.question.endswith("success.")
        attacks = offered("act attack", "medium")
        return (offered("trade")[1:] * is_free or attacks or options)[0]
    book = sight.book()
    if proofs := offered("talk", "proof of guilt"):
        return max(proofs, key=lambda option: _weight(book, option))
    if approaches := offered("try --unseen") or offered("try"):
        # Nothing is offered but approaches and bonuses in a contest, which is when a bonus is worth most.
        is_pressed = not (offered("talk") or offered("prepare") or offered("go") or offered("rest"))
        best = max(approaches, key=lambda option: _chance(sight, option))
        return (offered("clue") or offered("spend") * is_pressed or [best])[0]
    if found := offered("advance") or offered("clue") or offered("talk", "know more") or offered("search"):
        return found[0]
    ending = offered("accuse") or offered("confront") or offered("confront", "Follow")
    leads, suspects = offered("go", "lead") + offered("go", "Stay"), _suspects(book)
    is_at_threshold = ending and not offered("confront", "leaving the other leads")
    if leads and not (is_at_threshold and book["understood"] and len(suspects) <= 1):
        return leads[0]
    if offered("rest") and len(book["omens"]) < 3:
        return offered("rest")[0]
    named = [option for option in offered("accuse") if any(name in option.label for name in suspects)]
    return chance.choice(named) if named else (offered("confront") or options)[0]


def _chance(sight: Sight, option: Option) -> float:
    """The difficulty is hidden, so every approach is taken to be as hard as the others."""
    return sight.chance(option.label) if option.command[-1].isdecimal() else 1


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in re.findall(r"[a-z]+", text.lower()) if len(word) >= STEM}


def _echoes(book: dict, trait: str, text: str) -> int:
    """How many of the words that set this trait apart are in the text."""
    others = {each for person in book["people"] if person["suspect"] for each in person["traits"]} - {trait}
    return len(_stems(trait).difference(IDLE, *map(_stems, others)) & _stems(text))


def _suspects(book: dict) -> list[str]:
    """Those against whose guilt the evidence says least, by speaking of a trait that they lack."""
    people = [person for person in book["people"] if person["suspect"]]
    traits = {trait for person in people for trait in person["traits"]}
    doubts = {
        person["name"]: sum(
            _echoes(book, trait, piece["text"]) for trait in traits - {*person["traits"]} for piece in book["evidence"]
        )
        for person in people
    }
    return [name for name, doubt in doubts.items() if doubt == min(doubts.values())]


def _weight(book: dict, option: Option) -> int:
    """How plainly the evidence on offer points at the one to whom it would be put."""
    _, name, _, number = shlex.split(option.command)
    text, person = book["evidence"][int(number) - 1]["text"], next(p for p in book["people"] if p["name"] == name)
    return (name.split()[0] in text) + person["suspect"] * sum(_echoes(book, each, text) for each in person["traits"])


class Evening:
    """A campaign with a new hero, kept in memory. `events` is all that has happened in it."""

    def __init__(self, seed: str, rules: str) -> None:
        (self.library, self.game), self.state, self.chance = shelf(rules), State(seed, rules), Random(seed)
        self.events: list[dict] = []

    def move(self, act: Callable[[Draft], None]) -> None:
        draft = Draft(self.state, self.library, Kind.MOVE, lambda *_: ({}, ""), game=self.game)
        act(draft)
        self.events += (events := draft.finish())
        self.state.count({"kind": Kind.MOVE, "command": "", "events": events})

    def _begin(self, draft: Draft) -> None:
        if not draft.party:
            party.join(draft, self.game.random_hero(*imagine_hero(draft.teller, Fixed()), draft.roller, {}))
        quests.begin(draft, quests.next_adventure(draft, Wishes()))

    def play(self, player: Player) -> tuple[Case, int]:
        """The next adventure at its ending, and the moves that it took."""
        self.move(self._begin)
        for count in range(MOST_MOVES):
            case = Case(campaign := Campaign(self.state, self.library, self.game))
            if case.progress.ending:
                return case, count
            command = player(sight_of(campaign), self.chance).command
            self.move(lambda draft, command=command: run(draft, command))
        raise RuntimeError(f"{self.state.seed} had no ending in {MOST_MOVES} moves")


def play(job: tuple[str, Player, str]) -> tuple[str, int, bool]:
    """The ending, the moves that it took, and whether time ran out."""
    seed, player, rules = job
    case, count = Evening(seed, rules).play(player)
    return case.progress.ending.value, count, case.progress.omens == len(case.adventure.omens)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", default="balance")
    parser.add_argument("--rules", choices=RULESETS, default=RULESETS[0])
    options = parser.parse_args()
    print(f"{'player':<10}{'triumph':>14}{'costly':>8}{'defeat':>8}{'out of time':>13}{'moves':>7}{'most':>6}")
    with ProcessPoolExecutor() as pool:
        for name, player in (("careful", careful), ("random", at_random)):
            jobs = [(f"{options.seed}-{number}", player, options.rules) for number in range(options.count)]
            games = list(pool.map(play, jobs, chunksize=10))
            shares = {ending: count / len(games) for ending, count in Counter(game[0] for game in games).items()}
            won, lengths = shares.get("triumph", 0), [game[1] for game in games]
            print(
                f"{name:<10}{won:>8.1%} ±{1.96 * sqrt(won * (1 - won) / len(games)):>4.1%}"
                f"{shares.get('costly', 0):>8.1%}{shares.get('defeat', 0):>8.1%}"
                f"{sum(game[2] for game in games) / len(games):>13.1%}"
                f"{sum(lengths) / len(games):>7.0f}{max(lengths):>6}"
            )


if __name__ == "__main__":
    main()
