"""What skills, talents and monsters do in a contest besides damage."""

from solo.rules.nine_powers import pools
from solo.rules.nine_powers.contest.attacks import land, pool_for
from solo.rules.nine_powers.contest.model import Action, Condition, Contender, Move, Note, Out, Struggle
from solo.rules.nine_powers.contest.ring import FOR_GOOD, Ring
from solo.rules.nine_powers.pools import WEIGHT, Throw
from solo.rules.nine_powers.states import HOLDS, State
from solo.rules.vocabulary import Contest, Difficulty, Effect, Skill

ABILITY_DICE = (4, 6, 8)
ON_ONESELF = (Effect.RECOVER, Effect.GUARD)
STATES = {
    Effect.HOLD: (State.SLOWED, State.PINNED),
    Effect.DAZE: (State.TIRED,),
    Effect.DISARM: (State.DISARMED,),
    Effect.EXPOSE: (State.EXPOSED,),
}


def conditions_of(
    struggle: Struggle, who: Contender, move: Move, target: Contender
) -> list[tuple[Contender, Condition]]:
    """Who would come under what, if this move succeeded and nobody resisted. Most last 1, 2 or 3 further rounds."""
    weight = WEIGHT[move.difficulty]
    until = struggle.round + weight
    match move.action:
        case Action.DODGE | Action.PROTECT:
            return [(who if move.action is Action.DODGE else target, Condition(State.GUARDED, who.name, until))]
        case Action.STUDY | Action.AWE:
            return [(target, Condition(State.STUDIED if move.action is Action.STUDY else State.AWED, who.name, until))]
        case Action.WRESTLE:
            return [held(who, target, move.hold, until)]
        case Action.POSITION:
            return [(who, Condition(State.POSITIONED, target.name, until))]
        case Action.HUNCH:
            return [(target, Condition(State.EXPOSED, who.name, struggle.round + 1, weight))]
        case Action.RECALL:
            # The amounts of an easy and a medium recollection add up, as their dice do.
            known = (before.amount if (before := target.under(State.KNOWN)) else 0) | weight
            return [
                (foe, Condition(State.KNOWN, "", FOR_GOOD, known))
                for foe in struggle.foes_of(who)
                if foe.kind == target.kind
            ]
    return []


def held(wrestler: Contender, target: Contender, hold: str, until: int) -> tuple[Contender, Condition]:
    if HOLDS[hold] is State.HUMAN_SHIELD:
        return wrestler, Condition(State.HUMAN_SHIELD, target.name, until, held=True)
    return target, Condition(HOLDS[hold], wrestler.name, until, held=True)


def succeed(ring: Ring, who: Contender, move: Move, target: Contender) -> None:
    """A move other than an attack has come off."""
    if move.action is Action.POSITION:
        ring.lift(who, State.POSITIONED)
    for whom, condition in conditions_of(ring.struggle, who, move, target):
        ring.give(whom, condition)
    if move.action is Action.PROVOKE and not ring.avoids(target, "composure", move.difficulty):
        ring.impose(target, State.PROVOKED, who, 1)
    elif move.action is Action.HIDE:
        for foe in ring.struggle.foes_of(who):
            if not foe.under(State.DETECTING) and not ring.avoids(foe, Skill.PERCEPTION, move.difficulty):
                ring.impose(foe, State.UNAWARE, who, 1)
    elif move.action is Action.ESCAPE:
        _get_away(ring, who)
    elif move.action is Action.FEAT and who.feat:
        work(ring, who, who.feat, WEIGHT[move.difficulty], victims(ring.struggle, who, who.feat, target))


def hindrance_to_escape(struggle: Struggle, who: Contender, in_round: int) -> str:
    """Why they cannot escape in this round, if they cannot."""
    if who.under(State.BLINKING):
        return ""
    return "slowed" if who.under(State.SLOWED) else "hurt" if who.hurt_in >= max(1, in_round - 1) else ""


def _get_away(ring: Ring, who: Contender) -> None:
    """Each foe with the Melee talent gets an easy blow with it, and any damage stops the escape."""
    for foe in ring.struggle.foes_of(who) if ring.struggle.kind is Contest.PHYSICAL else ():
        is_off_guard = foe.under(State.ASLEEP) or foe.under(State.CHARMED, who.name)
        if (rating := foe.talent(Skill.MELEE)) and not is_off_guard:
            move = Move(Action.ATTACK, Skill.MELEE, Difficulty.EASY)
            size = len(pool_for(ring.book, foe, move, who)) - foe.skills[Skill.MELEE.full_name]
            thrown = pools.throw(pools.pool(rating, size), ring.roller)
            ring.notes.append(Note("intercept", foe.name, 0, "", thrown.faces, thrown.meets(move.difficulty)))
            if thrown.meets(move.difficulty) and land(ring, foe, move, who, thrown, with_special_dice=False):
                return
    ring.remove(who, Out.ESCAPED)


def monstrous(ring: Ring, who: Contender, target: Contender, thrown: Throw) -> None:
    """A 1 on a monster's d4, d6 or d8 sets off that die's ability. A hero can avoid it with heroism."""
    faces, cost = dict(zip(thrown.sides, thrown.faces, strict=True)), ring.book.house("heroism-cost")
    for sides, ability in zip(ABILITY_DICE, who.abilities, strict=False):
        aimed_at = victims(ring.struggle, who, ability.effect, target)
        if faces.get(sides) != 1 or not aimed_at:
            continue
        ring.note("ability", who, sides, ability.text)
        for hero in [each for each in aimed_at if each.is_hero and ring.struggle.spends_heroism]:
            if hero.meters["heroism"] >= cost:
                hero.meters["heroism"] -= cost
                ring.note("heroism", hero, cost)
                aimed_at.remove(hero)
        work(ring, who, ability.effect, ring.book.house(f"ability-d{sides}"), aimed_at)


def victims(struggle: Struggle, who: Contender, effect: Effect, target: Contender) -> list[Contender]:
    everyone = [who] if effect in ON_ONESELF else struggle.foes_of(who) if effect is Effect.SWEEP else [target]
    return [each for each in everyone if not each.out]


def work(ring: Ring, who: Contender, effect: Effect, strength: int, whom: list[Contender]) -> None:
    """An ability or a feat, as strong as so many points or rounds. Armor is no help."""
    meter = {Effect.FRIGHTEN: "composure", Effect.STEAL: "wealth"}.get(effect, ring.struggle.meter)
    for each in whom:
        if effect is Effect.RECOVER:
            ring.recover(each, meter, strength)
        elif effect is Effect.GUARD:
            ring.impose(each, State.GUARDED, who, strength, amount=1)
        elif effect in STATES:
            for state in STATES[effect]:
                ring.impose(each, state, who, strength, amount=strength)
        else:
            ring.damage(each, meter, strength)
