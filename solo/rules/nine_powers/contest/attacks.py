"""The dice for a move, the armor that meets an attack, and the damage that gets through."""

from solo.rules.nine_powers import pools
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.contest.model import BY_TALENT, Action, Contender, Move, Note, Struggle
from solo.rules.nine_powers.contest.ring import Ring
from solo.rules.nine_powers.pools import BIG, SMALL, TARGET, WEIGHT, Throw
from solo.rules.nine_powers.states import State
from solo.rules.vocabulary import Contest, Difficulty, Skill

ARMED = (Skill.MELEE, Skill.SHOOT, Skill.THROW)
RANGED = (Skill.SHOOT, Skill.THROW)
# What knowing a kind of foe adds, by how hard a thing was recalled, and what a magic weapon adds.
LORE_DICE = {1: (20,), 2: (12,), 3: (12, 20)}
SPECIAL_DICE = {0: (), 1: (20,), 2: (12, 20)}


def is_disarmed(who: Contender) -> bool:
    return bool(who.under(State.DISARMED)) and not who.under(State.CLAWED)


def is_unaware(who: Contender, of: Contender) -> bool:
    if who.under(State.ASLEEP):
        return True
    is_unseen = who.under(State.UNAWARE, of.name) or (of.under(State.INVISIBLE) and not who.under(State.DETECTING))
    return bool(is_unseen) and not of.under(State.TETHERED, who.name)


def pool_for(book: Book, who: Contender, move: Move, target: Contender | None) -> tuple[int, ...]:
    """Without any special dice."""
    dice = [*who.dice_for.get(move.skill, ()), BIG * bool(move.spend)]
    if who.under(State.TIRED):
        dice.append(-book.house("tire-penalty"))
    if move.action is Action.ATTACK and target:
        dice += _edges(book, who, move.skill, target)
    if move.skill in RANGED and who.talent(move.skill):
        # There is no map, so every shot is point blank.
        dice = [each for each in dice if each > 0]
    known = target.under(State.KNOWN) if target else None
    rating = who.talent(move.skill) if move.action in BY_TALENT else who.skills[move.skill.full_name]
    adding = LORE_DICE[known.amount] if known else ()
    return pools.pool(rating, pools.net(dice), no_d4=bool(who.under(State.AWED)), adding=adding)


def _edges(book: Book, who: Contender, skill: Skill, target: Contender) -> list[int]:
    positioned = target.under(State.POSITIONED)
    return [
        book.house("pin-bonus") * bool(target.under(State.PINNED)),
        book.house("unaware-bonus") * is_unaware(target, who),
        -SMALL * (skill in ARMED and is_disarmed(who)),
        -BIG * bool(positioned and positioned.by != who.name),
        -BIG * bool(target.under(State.FLYING) and skill not in RANGED and not who.under(State.FLYING)),
        -BIG * is_unaware(who, target),
    ]


def special_dice(who: Contender, move: Move) -> tuple[int, ...]:
    if move.action is not Action.ATTACK or is_disarmed(who):
        return ()
    return SPECIAL_DICE[who.special_dice.get(move.skill.full_name, 0)]


def full_damage(who: Contender, difficulty: Difficulty, target: Contender) -> int:
    """Before special dice and armor."""
    return WEIGHT[difficulty] + who.extra_damage + who.talent(Skill.STEALTH) * is_unaware(target, who)


def armor_check(book: Book, kind: Contest, target: Contender, *, heavy: bool) -> tuple[tuple[int, ...], Difficulty]:
    """The dice, of which there may be none, and the difficulty. A `heavy` blow is a two-handed one."""
    exposed = max((each.amount for each in target.conditions if each.state is State.EXPOSED), default=0)
    is_awed = bool(target.under(State.AWED))
    if kind is not Contest.PHYSICAL:
        rating = target.social_armor - exposed if kind is Contest.SOCIAL else 0
        return pools.pool(rating, no_d4=is_awed) if rating > 0 else (), book.house_difficulty("social-armor-difficulty")
    rating, guarded = max(0, target.armor - exposed), target.under(State.GUARDED)
    bonus = pools.net([BIG * bool(guarded), book.house("human-shield-bonus") * bool(target.under(State.HUMAN_SHIELD))])
    rolls = rating or (bonus and (book.house("unarmored-dodge") or (guarded and guarded.amount)))
    has_shield = target.shield and not target.under(State.DISARMED)
    sides = pools.pool(rating, bonus, no_d4=is_awed) if rolls else ()
    return sides, pools.difficulty_of(WEIGHT[Difficulty.MEDIUM] + heavy - has_shield)


def is_heavy(who: Contender, skill: Skill) -> bool:
    """A bow takes two hands, unless one of them holds a shield."""
    in_both_hands = not who.shield if skill is Skill.SHOOT else who.two_handed and skill is not Skill.THROW
    return in_both_hands and not is_disarmed(who)


def ignored_buffer(struggle: Struggle, who: Contender, target: Contender) -> int:
    if struggle.kind is Contest.SOCIAL:
        return who.talent(Skill.ETIQUETTE)
    # Using someone as a shield is a condition of the wrestler, and names the one who is held.
    is_holding = any(c.held and c.by == who.name and c.state is not State.HUMAN_SHIELD for c in target.conditions)
    return who.talent(Skill.WRESTLE) if is_holding or who.under(State.HUMAN_SHIELD, target.name) else 0


def land(
    ring: Ring, who: Contender, move: Move, target: Contender, thrown: Throw, *, with_special_dice: bool = True
) -> int:
    """An attack that has hit. Gives the damage that it did."""
    struggle = ring.struggle
    if target.under(State.COPIED) and not ring.avoids(who, Skill.PERCEPTION, Difficulty.MEDIUM):
        ring.use_up(target, State.COPIED)
        ring.note("copy", target)
        return 0
    special = thrown.faces[len(thrown.faces) - len(special_dice(who, move)) * with_special_dice :]
    points = full_damage(who, move.difficulty, target) + sum(face <= TARGET[move.difficulty] for face in special)
    sides, difficulty = armor_check(ring.book, struggle.kind, target, heavy=is_heavy(who, move.skill))
    if sides:
        ones = thrown.faces.count(1)
        can_turn = target.talent(Skill.ACROBATICS) - target.ones_turned if struggle.kind is Contest.PHYSICAL else 0
        target.ones_turned += (turned := min(ones, can_turn))
        bypassing = ones - turned + thrown.faces.count(2) * bool(target.under(State.STUDIED, who.name))
        points = through_armor(ring, target, points, bypassing, (sides, difficulty))
    ring.damage(target, struggle.meter, points, ignored_buffer(struggle, who, target))
    return points


def through_armor(
    ring: Ring, target: Contender, points: int, bypassing: int, check: tuple[tuple[int, ...], Difficulty]
) -> int:
    """Armor that holds lets through one point for each die that bypasses it."""
    sides, difficulty = check
    if not sides or not points:
        return points
    if bypassing >= points:
        ring.note("bypass", target)
        return points
    thrown = pools.throw(sides, ring.roller)
    ring.notes.append(Note("armor", target.name, bypassing, difficulty, thrown.faces, thrown.meets(difficulty)))
    return bypassing if thrown.meets(difficulty) else points
