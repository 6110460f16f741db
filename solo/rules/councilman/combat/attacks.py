"""An attack, its damage and the strike back, and what a creature's abilities add."""

from dataclasses import replace

from solo.dice.roller import Roller
from solo.rules.councilman.checks import Effort, boosted
from solo.rules.councilman.combat.model import Means, State, defence_of
from solo.rules.councilman.combat.ring import Defeat, Ring
from solo.rules.councilman.rolls import Outcome, opposed
from solo.rules.councilman.terms import titled
from solo.rules.game import Deed
from solo.rules.vocabulary import Effect

HAMPERS = {Effect.FRIGHTEN: 1, Effect.DAZE: 1, Effect.HOLD: 2}


def readied(ring: Ring, effort: Effort) -> Effort:
    """The roll of someone's own action, with all that they spend on it."""
    name, party = effort.who, ring.party
    move, sheet = ring.moves[name], party[name]
    if move.experience and not sheet.recalled and (sheet.advantage or sheet.relic_for(move.experience)):
        party.recalls(name, move.experience)
    if party[name].recalled:
        ring.tell("draws on", person=name, what=party[name].recalled)
    wanted = int(party.gm_can_spare) if ring[name].is_foe else move.increase
    return ring.placed(boosted(party, effort)).increased("Advantage", ring.spend(name, wanted, "increase"))


def attack(ring: Ring, name: str, dice: Roller) -> None:
    """One who attacks several rolls once. A target who has fallen since the move was declared gives way to the next."""
    move, targets = ring.moves[name], ring.targets(name)
    means, target = move.means or ring.means(name)[0], move.target if move.target in targets else targets[0]
    effect = _ability(ring, name, target)
    own = None if move.defeat is Defeat.BLAZE else readied(ring, means.effort(ring.book, ring.party[name])).throw(dice)
    count = max(0, means.dice - ring.blows[name]) + (effect is Effect.HARM)
    ring.blows[name] += 1
    fallen = [each for each in ring.side(is_foe=not ring[name].is_foe) if ring[each].state is State.UNCONSCIOUS]
    for each in [*targets, *fallen] if effect is Effect.SWEEP else [target]:
        outcome, key, rolled = Outcome.VERY_GOOD, "sure attack", {}
        if own:
            defence = ring.placed(defence_of(ring.book, ring.fight.kind, ring.party[each]))
            theirs = defence.increased("Advantage", -ring.spend(name, move.decrease, "decrease")).throw(ring.roller)
            outcome, key, rolled = opposed(own.total - theirs.total), "attack", {"roll": own, "other": theirs}
        deed = Deed(means.deed, outcome.succeeds, name, each, in_contest=True)
        ring.tell(key, deed, person=name, whom=each, what=means.name, outcome=titled(outcome), **rolled)
        ring.gain(name, outcome.earns)
        if outcome.succeeds:
            _hit(ring, "hit", name, each, means, count, 0 if effect is Effect.EXPOSE else ring.block(each))
        if outcome.gives_away and ring[each].state.can_act:
            _answer(ring, each, name, means, outcome)
        if not ring[name].state.can_act:
            break


def _answer(ring: Ring, name: str, attacker: str, suffered: Means, outcome: Outcome) -> None:
    """Strike back, which needs no roll, or else take Advantage."""
    move, sheet = ring.moves[name], ring.party[name]
    is_far = suffered.range >= ring.round
    is_outreached = suffered.reach and outcome is Outcome.MIXED
    usable = [
        means
        for means in (*filter(None, [move.means]), *ring.means(name))
        if means.range or not (is_far or (is_outreached and not means.reach))
    ]
    if usable and move.strikes_back is not False:
        count = max(0, usable[0].dice - ring.blows[name])
        likely = usable[0].average(sheet, count) - ring.block(attacker)
        if move.strikes_back or likely >= max(1, min(ring.book.house("worthwhile-strike"), ring.left(attacker))):
            ring.blows[name] += 1
            _hit(ring, "strike back", name, attacker, usable[0], count, ring.block(attacker))
            return
    ring.gain(name, outcome.gives_away)


def _hit(ring: Ring, key: str, name: str, target: str, means: Means, count: int, block: int) -> None:
    """Nobody buys dice for a blow that should be enough without them. The GM buys no more than the round's number."""
    sheet, move, guard = ring.party[name], ring.moves[name], ring.moves[target]

    def should_fell(dice: int) -> bool:
        return means.average(sheet, dice) - block >= ring.left(target)

    most = min(ring.round if ring[name].is_foe else move.damage, ring.held(name))
    wanted = next((more for more in range(most) if move.defeat is not Defeat.BLAZE and should_fell(count + more)), most)
    count += (bought := ring.spend(name, wanted, "damage"))
    wanted = int(ring.party.gm_can_spare and should_fell(count)) if ring[target].is_foe else guard.soften
    count -= (softened := ring.spend(target, min(wanted, count), "soften"))
    ring.moves[name] = replace(move, damage=max(0, move.damage - bought))
    ring.moves[target] = replace(guard, soften=max(0, guard.soften - softened))

    faces = [ring.roller.roll(range(1, means.sides + 1), f"d{means.sides}") for _ in range(count)]
    attribute = sheet.bonus(means.task.attribute)
    ring.wound(target, damage := max(0, sum(faces) + attribute - block))
    parts = [f"{count}d{means.sides} [{' '.join(map(str, faces))}]" if count else ring.book.say("no dice")]
    parts += [f"{attribute:+d}"] * bool(attribute) + [f"-{block} {ring.book.say('block')}"] * bool(block)
    ring.tell(key, person=name, whom=target, number=damage, roll=" ".join(parts), life=ring.left_text(target))
    ring.reel(target, damage)


def _ability(ring: Ring, name: str, target: str) -> Effect | None:
    """House rule: for 1 Advantage a creature uses its next ability, mildest first and each once."""
    if not (ring.is_physical and ring[name].abilities and ring.spend(name, 1, "ability")):
        return None
    ability, *rest = ring[name].abilities
    effect = ability.effect
    ring.change(name, abilities=tuple(rest))
    ring.tell(f"effect {effect}", person=name, what=ability.text, whom=target)
    if effect in HAMPERS:
        ring.change(target, hampered=ring[target].hampered + HAMPERS[effect])
    elif effect is Effect.DISARM:
        ring.blows[target] += 1
    elif effect is Effect.STEAL and ring.held(target):
        ring.party.gm_spends(1) if ring[target].is_foe else ring.party.spends(target, 1)
        ring.gain(name, 1)
    elif effect is Effect.RECOVER:
        ring.wound(name, -(ring.party[name].full_recovery // 2))
    elif effect is Effect.GUARD:
        ring.change(name, guarded=ring.round + 1)
    return effect
