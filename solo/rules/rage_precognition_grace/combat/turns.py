"""Turn order, and one figure's turn: the maneuver phase and the action phase."""

from collections.abc import Sequence

from solo.dice.roller import Roller
from solo.rules.game import Deed
from solo.rules.rage_precognition_grace import rolls
from solo.rules.rage_precognition_grace.combat import attacks, figures, magic, tactics
from solo.rules.rage_precognition_grace.combat.figures import Exit
from solo.rules.rage_precognition_grace.combat.moves import MANEUVERS, Step, Verb, reach_of, rearmed, target_of
from solo.rules.rage_precognition_grace.combat.ring import Ring
from solo.rules.rage_precognition_grace.records import Condition, Trait
from solo.rules.rage_precognition_grace.recovery import harmed
from solo.rules.rage_precognition_grace.rolls import Result
from solo.rules.rage_precognition_grace.sheet import current
from solo.rules.vocabulary import Contest, Cost

TACTICS = "Tactics"


def roll_initiative(ring: Ring) -> None:
    """Once for the whole contest. Ties go by Tactics, Precognition, Grace, and then a d6."""
    keys: dict[str, tuple[int, ...]] = {}
    for name, figure in ring.figures.items():
        rank = (figure.body.skills if figure.body else figure.sheet.skills).get(TACTICS, -1)
        traits = (current(ring.book, figure.sheet, trait) for trait in (Trait.PRECOGNITION, Trait.GRACE))
        keys[name] = (ring.test(name, TACTICS).total, rank, *traits)
    ring.order = _ranked(keys, ring.roller)
    ring.say("order", what=", ".join(f"{name} ({keys[name][0]})" for name in ring.order))


def _ranked(keys: dict[str, tuple[int, ...]], roller: Roller) -> list[str]:
    order: list[str] = []
    for key in sorted(dict.fromkeys(keys.values()), reverse=True):
        tied = [name for name in keys if keys[name] == key]
        order += _ranked({name: (rolls.d6(roller),) for name in tied}, roller) if len(tied) > 1 else tied
    return order


def spring_ambush(ring: Ring) -> None:
    """Each who stalks their target unnoticed has a free attack, from as near as it takes."""
    declared, ring.declared = ring.declared, ()
    for name in [name for name in ring.order if ring[name].is_ours == (ring.fight.ambush > 0)]:
        if not (ring[name].stands and ring.foes(ring[name])):
            continue
        foe = ring.foes(ring[name])[0]
        mine, theirs = ring.test(name, "Stalk"), ring.test(foe.name, "Sense Danger")
        is_unseen = rolls.opposed(mine.total, theirs.total, wins_ties=ring[name].is_ours) is Result.SUCCESS
        ring.say("ambush" if is_unseen else "no-ambush", person=name, foe=foe.name, roll=mine, other=theirs)
        if is_unseen and tactics.is_allowed(ring, ring[name], step := Step(Verb.ATTACK, whom=foe.name)):
            if reach_of(ring, ring[name], step):
                ring.update(name, at=foe.at + (1 if ring[name].at > foe.at else -1))
            _act(ring, name, step)
    ring.declared = declared


def take_turn(ring: Ring, name: str, steps: Sequence[Step]) -> None:
    """With no `steps`, or with one that events have overtaken, the figure does what seems best."""
    if not _is_free(ring, name):
        return
    is_fight = ring.fight.kind is Contest.PHYSICAL
    maneuver, action = (steps[0] if len(steps) > 1 else None), (steps[-1] if steps else None)
    if maneuver is None and ring[name].is_disarmed and not (action and action.verb in (*MANEUVERS, Verb.CAST)):
        maneuver = Step(Verb.WIELD)
    if maneuver:
        _maneuver(ring, name, maneuver)
    if action and action.whom and not tactics.is_allowed(ring, ring[name], action):
        action = Step(action.verb, action.what, "", action.burn)
    if action is None or not tactics.is_allowed(ring, ring[name], action):
        action = tactics.choices(ring, ring[name])[0].step
    if action.verb is Verb.CLOSE and maneuver is None:
        _maneuver(ring, name, action)
        if ring[name].gap(target_of(ring, ring[name], action)) <= 1:
            return
    elif action.verb not in MANEUVERS and maneuver is None and is_fight:
        _maneuver(ring, name, _approach(ring, name, action) or Step(Verb.STAND), is_told=False)
    if second := (action if action.verb in MANEUVERS else _approach(ring, name, action)):
        _maneuver(ring, name, second)
    else:
        _act(ring, name, action)


def _is_free(ring: Ring, name: str) -> bool:
    """Conditions wear off by a turn. Gives whether they leave this one to use."""
    figure, had = ring[name], ring[name].conditions
    ring.update(name, conditions={key: turns - (turns > 0) for key, turns in had.items() if turns != 1})
    for condition in (Condition.FROZEN, Condition.PRONE):
        if condition in had:
            ring.say(condition.value, person=name)
            return False
    if Condition.HELD in had and not (roll := ring.test(name, "Strong")).passes:
        ring.say("held", person=name, roll=roll)
        return False
    if Condition.TERRIFIED in had:
        squares = ring.step(name, 2 * figures.pace(ring.book, figure) * _away(ring, name))
        ring.say("terrified", person=name, number=ring.counted(squares, "square"))
        return False
    return True


def _away(ring: Ring, name: str) -> int:
    lead = ring[name].at - ring.foes(ring[name])[0].at
    return 1 if lead > 0 or (lead == 0 and not ring[name].is_ours) else -1


def _approach(ring: Ring, name: str, action: Step) -> Step | None:
    """The maneuver that the action still needs, if its target is out of reach."""
    reach, target = reach_of(ring, ring[name], action), target_of(ring, ring[name], action)
    return Step(Verb.CLOSE, whom=target.name) if reach is not None and ring[name].gap(target) > max(1, reach) else None


def _maneuver(ring: Ring, name: str, step: Step, *, is_told: bool = True) -> None:
    figure, pace = ring[name], figures.pace(ring.book, ring[name])
    if step.verb is Verb.STAND:
        ring.afflict(name, Condition.STEADY, 1)
        if is_told:
            ring.say("stand", person=name)
        return
    # The bonus for standing firm is for a turn without moving.
    if step.verb is not Verb.WIELD:
        ring.relieve(name, Condition.STEADY)
    if step.verb is Verb.BACK:
        ring.say("back", person=name, number=ring.counted(ring.step(name, pace * _away(ring, name)), "square"))
    elif step.verb is Verb.CLOSE:
        target = target_of(ring, figure, step)
        squares = ring.step(name, min(pace, max(0, figure.gap(target) - 1)) * (1 if target.at > figure.at else -1))
        ring.say("close", person=name, foe=target.name, number=ring.counted(squares, "square"))
    elif tactics.is_allowed(ring, figure, step):
        ring.update(name, sheet=rearmed(ring, figure, step.what))
        ring.relieve(name, *figures.DROPPED)
        ring.say("wield" if ring[name].sheet.weapon else "rearm", person=name, what=ring[name].sheet.weapon)


def _act(ring: Ring, name: str, step: Step) -> None:
    book, figure = ring.book, ring[name]
    target = target_of(ring, figure, step).name
    match step.verb:
        case Verb.CAST:
            magic.cast(ring, name, book.spells[step.what], target, step.burn)
        case Verb.RELOAD:
            ring.relieve(name, Condition.UNLOADED)
            ring.say("reload", person=name)
        case Verb.SWAT:
            attacks.swat(ring, name)
        case Verb.ENRAGE:
            roll = ring.own_roll(name, figures.bonus(book, figure, "Enrage") + figures.readiness(book, figure))
            ring.update(target, grudge=name if roll.passes else ring[target].grudge)
            deed = Deed("provoke", roll.passes, name, target, True)
            ring.say("enraged" if roll.passes else "not-enraged", deed, person=name, foe=target, roll=roll)
        case Verb.FLEE:
            _flee(ring, name)
        case Verb.YIELD:
            ring.update(name, exit=Exit.YIELDED)
            ring.say("yield", Deed("yield", True, name, in_contest=True), person=name)
        case Verb.USE if ring.fight.kind is not Contest.PHYSICAL:
            _exchange(ring, name, target, step.what)
        case _:
            _strike(ring, name, target, step)


def _strike(ring: Ring, name: str, target: str, step: Step) -> None:
    for blow in tactics.blows_of(ring.book, ring[name], step):
        if ring[target].stands:
            attacks.attack(ring, name, target, blow)
        if blow.weapon and blow.weapon.reloads:
            ring.afflict(name, Condition.UNLOADED)
    if step.verb is Verb.THROW:
        ring.afflict(name, Condition.WEAPONLESS)


def _flee(ring: Ring, name: str) -> None:
    chaser = tactics.pursuer(ring, ring[name]).name
    mine, theirs = ring.own_roll(name, tactics.flight_bonus(ring.book, ring[name])), ring.test(chaser, tactics.RUN)
    is_away = rolls.opposed(mine.total, theirs.total, wins_ties=ring[name].is_ours) is Result.SUCCESS
    ring.update(name, exit=Exit.FLED if is_away else None)
    deed = Deed("escape", is_away, name, chaser, True)
    ring.say("fled" if is_away else "not-fled", deed, person=name, foe=chaser, roll=mine, other=theirs)


def _exchange(ring: Ring, name: str, target: str, skill: str) -> None:
    """House rule: an opposed action, whose loser has a setback."""
    book, figure, kind = ring.book, ring[name], ring.fight.kind
    mine = ring.own_roll(name, figures.bonus(book, figure, skill, with_knack=True) + figures.readiness(book, figure))
    theirs = rolls.roll(ring.roller, tactics.best_in_debate(ring, ring[target]))
    result = rolls.opposed(mine.total, theirs.total, wins_ties=figure.is_ours)
    loser = {Result.SUCCESS: target, Result.FAILURE: name}.get(result)
    upshot = book.say("lines", "stalemate")
    if loser:
        ring.update(loser, setbacks=ring[loser].setbacks + 1)
        upshot = book.say("lines", "setback", person=loser, number=ring[loser].setbacks)
    deed = Deed("argue" if kind is Contest.SOCIAL else "craft", loser == target, name, target, True) if loser else None
    ring.say("exchange", deed, person=name, foe=target, what=skill, roll=mine, other=theirs, left=upshot)
    if loser and ring[loser].setbacks >= book.house("setbacks"):
        cost = Cost.MIND if kind is Contest.SOCIAL else Cost.PURSE
        ring.update(loser, exit=Exit.OUTDONE, sheet=harmed(book, ring[loser].sheet, cost, 1))
        ring.say("outdone", Deed(f"beaten-{kind}", True, loser, in_contest=True), person=loser)
