"""A round: the sides take turns, and each turn is one action."""

from collections.abc import Iterator, Mapping

from solo.dice.roller import Roller
from solo.rules.councilman import checks
from solo.rules.councilman.checks import HEALING, Task, plain_effort, task_for
from solo.rules.councilman.combat.attacks import attack, readied
from solo.rules.councilman.combat.model import State
from solo.rules.councilman.combat.ring import Defeat, Move, Ring, Verb
from solo.rules.councilman.rolls import Outcome, opposed, unopposed
from solo.rules.councilman.terms import Difficulty, titled
from solo.rules.game import Deed
from solo.rules.vocabulary import Skill

# The Advantage that someone who is played by the program will spend on damage in a round.
USUAL_DAMAGE = 2


def usual_move(ring: Ring, name: str) -> Move:
    """Foes spread their attacks about, and the heroes' side finishes one foe at a time."""
    if ring[name].state is State.DEFEATED:
        return Move(defeat=Defeat.UNCONSCIOUS)
    if ring[name].is_foe:
        return Move(target=ring.roller.pick(ring.targets(name) or [""]))
    return Move(damage=USUAL_DAMAGE)


def play(ring: Ring, declared: Mapping[str, Move], dice: Roller) -> None:
    """`dice` throw the action of each who has declared one."""
    ring.moves = {name: declared.get(name) or usual_move(ring, name) for name in ring.fighters}
    for name in [name for name, each in ring.fighters.items() if each.state is State.DEFEATED]:
        defeat = ring.moves[name].defeat or Defeat.UNCONSCIOUS
        ring.change(name, state=State.UNCONSCIOUS if defeat is Defeat.UNCONSCIOUS else State.UNSTABLE, peril=0)
        ring.tell(defeat, person=name)
    blazing = [name for name, move in declared.items() if move.defeat is Defeat.BLAZE]
    for name in blazing:
        if ring.targets(name):
            _act(ring, name, dice)
        ring.die(name)
    for name in _turns(ring):
        _act(ring, name, dice if name in declared else ring.roller)
        if ring[name].state is State.UNSTABLE:
            _cling(ring, name)


def _turns(ring: Ring) -> Iterator[str]:
    """The side with the edge begins, or else the faster, or else the heroes'. Those who pass go at the end."""
    waiting = {side: [n for n in ring.side(is_foe=side) if not ring.moves[n].last] for side in (False, True)}
    ours, theirs = (
        max((ring.party[n].speed.rung for n in ring.side(is_foe=side) if ring[n].state.can_act), default=0)
        for side in (False, True)
    )
    is_foe, is_second = (ring.fight.edge or ours - theirs) < 0, False

    def ready(names: list[str]) -> list[str]:
        return [name for name in names if ring[name].state.can_act and ring.targets(name)]

    while ready(waiting[False]) or ready(waiting[True]):
        for name in ready(waiting[is_foe])[:1]:
            waiting[is_foe].remove(name)
            yield name
            wants = ring.party.gm_can_spare if is_foe else ring.moves[name].together
            is_useful = not is_second and ready(waiting[False]) and ready(waiting[True])
            is_second = bool(wants and is_useful and ring.spend(name, 1, "together"))
        is_foe = is_foe if is_second else not is_foe
    yield from (name for name, move in ring.moves.items() if move.last and ready([name]))


def _act(ring: Ring, name: str, dice: Roller) -> None:
    move = ring.moves[name]
    if move.pressure:
        ring.tell("pressed", person=name, number=ring.party.presses(name, ring.side(is_foe=False)))
    if move.verb is Verb.ATTACK:
        attack(ring, name, dice)
    elif move.verb is Verb.YIELD:
        ring.change(name, state=State.YIELDED)
        ring.tell("yield", Deed("yield", True, name, in_contest=True), person=name)
    elif move.verb is Verb.FLEE:
        _flee(ring, name, dice)
    elif can_be_aided(ring, move.verb, move.target):
        _aid(ring, name, dice)
    else:
        attack(ring, name, dice)


def can_be_aided(ring: Ring, verb: Verb, name: str) -> bool:
    state, sheet = ring[name].state, ring.party[name]
    if verb is Verb.HEAL:
        is_there = state.is_in_it or state is State.UNCONSCIOUS
        return ring.is_physical and is_there and bool(sheet.damage) and not sheet.healed
    return state is State.UNSTABLE if verb is Verb.STABILIZE else state.can_act


def _aid(ring: Ring, name: str, dice: Roller) -> None:
    """Help and stabilizing are Medium. Healing in a fight is Very Hard, and Decreased."""
    move, outcome = ring.moves[name], Outcome.VERY_GOOD
    is_healing, whom = move.verb is Verb.HEAL, move.target
    if move.defeat is not Defeat.BLAZE:
        task = (move.means or ring.means(name)[0]).task if move.verb is Verb.HELP else HEALING
        effort = readied(ring, plain_effort(ring.book, ring.party[name], task)).increased("haste", -is_healing)
        difficulty = (Difficulty.VERY_HARD if is_healing else Difficulty.MEDIUM).harder(effort.steps)
        thrown = effort.throw(dice)
        outcome = unopposed(thrown.total, ring.book.grade(difficulty).mixed)
        ring.tell("task", person=name, what=move.verb, whom=whom, roll=thrown, outcome=titled(outcome))
    if outcome.succeeds and is_healing:
        before = ring.party[whom].life
        ring.party.put(checks.healed(ring.party[whom], outcome))
        ring.tell("healed", whom=whom, number=ring.party[whom].life - before)
        if ring.party[whom].life:
            ring.change(whom, state=State.STANDING)
    elif outcome.succeeds and move.verb is Verb.STABILIZE:
        ring.change(whom, state=State.UNCONSCIOUS)
        ring.tell("stabilized", whom=whom)
    elif outcome.succeeds:
        ring.gain(whom, 1)
    ring.gain(name, outcome.earns)
    ring.gm_gains(checks.healing_gives_away(outcome) if is_healing else outcome.gives_away)


def _flee(ring: Ring, name: str, dice: Roller) -> None:
    """House rule: Escape is opposed by the best pursuer's, and Increased for each step of Speed in hand."""
    task, party = task_for(ring.book, Skill.ESCAPE), ring.party
    chaser = max(ring.targets(name), key=lambda each: (party[each].speed.rung, task.rating(party[each])))
    own, theirs = (plain_effort(ring.book, party[each], task).without_a_table() for each in (name, chaser))
    run = readied(ring, own).increased("speed", party[name].speed.rung - party[chaser].speed.rung).throw(dice)
    hindered = -ring.spend(name, ring.moves[name].decrease, "decrease")
    chase = ring.placed(theirs).increased("Advantage", hindered).throw(ring.roller)
    outcome = opposed(run.total - chase.total)
    deed = Deed("escape", outcome.succeeds, name, chaser, in_contest=True)
    ring.tell("flee", deed, person=name, whom=chaser, roll=run, other=chase, outcome=titled(outcome))
    if outcome.succeeds:
        ring.change(name, state=State.FLED)
    ring.gain(name, outcome.earns)
    ring.gm_gains(outcome.gives_away)


def _cling(ring: Ring, name: str) -> None:
    """Willpower, Decreased like every roll of the Unstable, and a step harder each time."""
    difficulty = Difficulty.VERY_EASY.harder(ring[name].peril)
    thrown = plain_effort(ring.book, ring.party[name], Task("willpower")).increased("unstable", -1).throw(ring.roller)
    outcome = unopposed(thrown.total, ring.book.grade(difficulty).mixed)
    ring.tell("cling", person=name, what=titled(difficulty), roll=thrown, outcome=titled(outcome))
    ring.change(name, peril=ring[name].peril + 1)
    if not outcome.succeeds:
        ring.die(name)
