"""How often a careful player triumphs, and how often one who picks at random does.

Each plays default adventures with a new hero. Both see only the menu, the casebook and their own sheet.
"""

import argparse
import shlex
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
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
from solo.rules.vocabulary import Difficulty
from solo.story.adventure.outline import Wishes
from solo.story.heroes import imagine_hero
from solo.story.npcs import Fixed
from solo.tables.library import Library

MOST_MOVES = 600
SHARED_OPTIONS = ("seed", "as_json", "packs", "count", "faces", "named", "save")
Player = Callable[[Campaign, list[Option], Random], Option]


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
        person = talking.person_here(master := Master(draft), words[0])
        talking.put(master, person, int(words[2]), heroes) if words[1:] else talking.talk(master, person, heroes)
    else:
        {
            "clue": lambda: moves.spend_clue(draft, heroes[0], None),
            "decide": lambda: efforts.decide(draft, None),
            "search": lambda: efforts.search(Master(draft), heroes),
            "go": lambda: going.go(Master(draft), words[0]),
            "accuse": lambda: going.accuse(Master(draft), words[0]),
            "confront": lambda: going.confront(Master(draft)),
        }[name]()


def at_random(campaign: Campaign, options: list[Option], chance: Random) -> Option:
    return chance.choice(options)


def careful(campaign: Campaign, options: list[Option], chance: Random) -> Option:
    """Uses the best skills, gathers all the evidence, saves its bonuses for the finale, and reasons out the culprit."""

    def offered(start: str, saying: str = "") -> list[Option]:
        return [option for option in options if option.command.startswith(start) and saying in option.label]

    if campaign.pending:
        is_free = campaign.pending.question.endswith("success.")
        attacks = offered("act attack", "medium")
        return (offered("trade")[1:] * is_free or attacks or options)[0]
    book = casebook(Case(campaign))
    if approaches := offered("try --unseen") or offered("try"):
        # Nothing is offered but approaches and bonuses in a contest, which is when a bonus is worth most.
        is_pressed = not (offered("talk") or offered("prepare") or offered("go") or offered("rest"))
        best = max(approaches, key=lambda option: _chance(campaign, option))
        return (offered("clue") or offered("spend") * is_pressed or [best])[0]
    if found := offered("advance") or offered("clue") or offered("talk", "know more") or offered("search"):
        return found[0]
    ending = offered("accuse") or offered("confront") or offered("confront", "Follow")
    leads, suspects = offered("go", "lead") + offered("go", "Stay"), _suspects(book)
    is_at_threshold = ending and not offered("confront", "leaving the other leads")
    if leads and not (is_at_threshold and len(book["secrets"]) >= 2 and len(suspects) <= 1):
        return leads[0]
    if offered("rest") and len(book["omens"]) < 3:
        return offered("rest")[0]
    named = [option for option in offered("accuse") if any(name in option.label for name in suspects)]
    return chance.choice(named) if named else (offered("confront") or options)[0]


def _chance(campaign: Campaign, option: Option) -> float:
    """The difficulty is hidden, so every approach is taken to be as hard as the others."""
    number, [hero] = option.command.split()[-1], campaign.party.values()
    if not number.isdecimal():
        return 1
    return float(campaign.game.chance(hero, Case(campaign).scene.approaches[int(number) - 1].skill, Difficulty.MEDIUM))


def _suspects(book: dict) -> list[str]:
    """Those whom the evidence in the casebook leaves."""
    left = []
    for person in (person for person in book["people"] if person["suspect"]):
        readings = [READ[piece["id"]] for piece in book["evidence"]]
        if all(clears != person["name"] and trait in (None, *person["traits"]) for trait, clears in readings):
            left.append(person["name"])
    return left


# A person reads a tell or an alibi out of the words of a piece of evidence. This player is told what those words say.
READ: dict[str, tuple[str | None, str | None]] = {}


def play(job: tuple[str, Player, str]) -> tuple[str, int, bool]:
    """The ending, the moves that it took, and whether time ran out."""
    seed, player, rules = job
    (library, game), state, chance = shelf(rules), State(seed, rules), Random(seed)

    def move(act: Callable[[Draft], None]) -> None:
        draft = Draft(state, library, Kind.MOVE, lambda *_: ({}, ""), game=game)
        act(draft)
        state.count({"kind": Kind.MOVE, "command": "", "events": draft.finish()})

    def begin(draft: Draft) -> None:
        party.join(draft, game.random_hero(*imagine_hero(draft.teller, Fixed()), draft.roller, {}))
        quests.begin(draft, quests.next_adventure(draft, Wishes()))

    move(begin)
    for count in range(MOST_MOVES):
        case = Case(campaign := Campaign(state, library, game))
        if case.progress.ending:
            return case.progress.ending.value, count, case.progress.omens == len(case.adventure.omens)
        READ.update({piece.id: (piece.trait, piece.clears and case.name(piece.clears)) for piece in case.found})
        command = player(campaign, moves.options(campaign), chance).command
        move(lambda draft, command=command: run(draft, command))
    raise RuntimeError(f"{seed} had no ending in {MOST_MOVES} moves")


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
                f"{sum(game[2] for game in games) / len(games):>13.1%}{sum(lengths) / len(games):>7.0f}{max(lengths):>6}"
            )


if __name__ == "__main__":
    main()
