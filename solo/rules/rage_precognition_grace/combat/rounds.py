"""This game's contests, as the shared `contest` and `act` want them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from solo.dice.roller import Roller
from solo.errors import SoloError
from solo.rules.common.fights import Beat
from solo.rules.common.forecast import Outcome
from solo.rules.game import Hero, Opponent, Option
from solo.rules.rage_precognition_grace.book import Book
from solo.rules.rage_precognition_grace.combat import figures, magic, tactics, turns
from solo.rules.rage_precognition_grace.combat.figures import Exit, Fight, Figure
from solo.rules.rage_precognition_grace.combat.moves import MANEUVERS, Step, Verb, check_step, parsed, rearmed
from solo.rules.rage_precognition_grace.combat.mustering import monster, mustered
from solo.rules.rage_precognition_grace.combat.ring import Field, Ring
from solo.rules.rage_precognition_grace.records import Group, Work
from solo.rules.rage_precognition_grace.sheet import as_sheet, living, under
from solo.rules.vocabulary import Contest, Skill


class Combat:
    """Outside a story, an `edge` is an ambush. In one, it is a bonus for the whole contest, and heroes are spared."""

    state = Fight

    def __init__(self, book: Book, *, in_a_story: bool = False) -> None:
        self.book, self.library, self.in_a_story = book, book.library, in_a_story

    def begin(
        self,
        kind: Contest,
        heroes: Sequence[Hero],
        allies: Sequence[Opponent],
        foes: Sequence[Opponent],
        skills: Sequence[Skill],
        edge: int,
        roller: Roller,
    ) -> Fight:
        book, is_fight = self.book, kind is Contest.PHYSICAL
        lead = edge * book.house("edge") if self.in_a_story or not is_fight else 0
        ours = [Figure(sheet=as_sheet(hero), is_ours=True, is_hero=True, edge=lead) for hero in heroes]
        ours += [mustered(book, each, is_ours=True) for each in allies]
        if not any(each.stands for each in ours):
            raise SoloError(f"{living(ours[0].sheet).name} is unconscious.", "Rest first.")
        everyone = ours + [replace(mustered(book, each, is_ours=False), at=book.house("gap")) for each in foes]
        if is_fight:
            everyone += [monster(book, each, s) for each in everyone for s in under(book, each.sheet, Work.SUMMON)[:1]]
        named = [name for skill in skills for name in book.skills_for(skill)]
        named += [] if is_fight else [book.skills[name].key for name in book.contests[kind].skills]
        return Fight(
            kind=kind,
            figures=tuple(everyone),
            skills=tuple(dict.fromkeys(n for n in named if not (is_fight and book.skills[n].group is Group.WEAPON))),
            ambush=edge if is_fight and not self.in_a_story else 0,
            spares_heroes=self.in_a_story and not book.house("story-death"),
        )

    def heroes_standing(self, state: Fight) -> list[str]:
        return [each.name for each in state.figures if each.is_hero and each.is_ours and each.stands]

    def moves(self, state: Fight, hero: str) -> list[Option]:
        field, options = Field(self.book, state), []
        figure = _rearmed(field[hero])
        for choice in tactics.choices(field, figure):
            step, key, burn = choice.step, choice.step.verb.value, 0
            if step.verb is Verb.CAST:
                burn = magic.usual_burn(figure, self.book.spells[step.what], field[step.whom or hero])
                key += "-at" * bool(step.whom)
            what, odds = step.what or figures.weapons(self.book, figure)[0].key, f"{float(choice.odds):.0%}"
            label = self.book.say("offers", key, what=what, foe=step.whom, odds=odds, number=burn)
            needs_arms = field[hero].is_disarmed and step.verb is Verb.CAST and self.book.spells[step.what].wielding
            options.append(Option(label, f"{Verb.WIELD} then {step}" if needs_arms else str(step)))
        return options

    def check_move(self, state: Fight, hero: str, move: str) -> None:
        field = Field(self.book, state)
        figure, steps = field[hero], parsed(field, move)
        if len(steps) == 1 and steps[0].verb not in (*MANEUVERS, Verb.CAST):
            figure = _rearmed(figure)
        for step in steps:
            check_step(field, figure, step)
            if step.verb is Verb.WIELD:
                figure = _rearmed(replace(figure, sheet=rearmed(field, figure, step.what)))

    def play_round(
        self, state: Fight, moves: Mapping[str, str], dice: Roller, roller: Roller
    ) -> tuple[Fight, list[Beat]]:
        ring = Ring(self.book, state, dice, roller, tuple(moves))
        declared: dict[str, list[Step]] = {name: parsed(ring, move) for name, move in moves.items()}
        if not ring.order:
            turns.roll_initiative(ring)
            if state.ambush:
                turns.spring_ambush(ring)
        for name in list(ring.order):
            if ring[name].stands and name not in ring.idle and ring.foes(ring[name]):
                turns.take_turn(ring, name, declared.get(name, ()))
        return replace(ring.after(), round=state.round + 1), ring.beats

    def outcome(self, state: Fight) -> Outcome | None:
        ours, theirs = (any(each.stands and each.is_ours == side for each in state.figures) for side in (True, False))
        if ours and theirs:
            return Outcome.DRAW if state.round >= self.book.house("round-limit") else None
        if ours or not theirs:
            return Outcome.WON if ours else Outcome.DRAW
        exits = [each.exit for each in state.figures if each.is_ours]
        return Outcome.ESCAPED if Exit.FLED in exits else Outcome.YIELDED if Exit.YIELDED in exits else Outcome.LOST

    def standing(self, state: Fight) -> list[str]:
        book, field = self.book, Field(self.book, state)
        if state.kind is not Contest.PHYSICAL:
            most = book.house("setbacks")
            return [
                book.say("lines", "standing-apart", person=each.name, number=each.setbacks, left=most)
                for each in state.figures
                if each.stands
            ]
        return [_standing(field, each) for each in state.figures if each.stands]

    def with_heroes(self, state: Fight, party: Sequence[Hero]) -> Fight:
        now = {hero.name: as_sheet(hero) for hero in party}
        updated = (replace(f, sheet=now.get(f.name, f.sheet)) if f.is_hero else f for f in state.figures)
        return replace(state, figures=tuple(updated))

    def sheets(self, state: Fight, party: Sequence[Hero]) -> tuple[Hero, ...]:
        """The end of a fight is the end of the spells that the heroes are under."""
        names, is_over = [hero.name for hero in party], state.kind is Contest.PHYSICAL and self.outcome(state)
        found = (each.sheet for each in state.figures if each.is_hero and each.name in names)
        return tuple(replace(sheet, active=()) if is_over else sheet for sheet in found)


def _rearmed(figure: Figure) -> Figure:
    """Picking up a dropped weapon is the usual maneuver, so a move may count on it."""
    return figure.without(*figures.DROPPED)


def _standing(field: Field, figure: Figure) -> str:
    book, sheet, foe = field.book, figure.sheet, min(field.foes(figure), key=figure.gap)
    line = book.say(
        "lines",
        "standing",
        person=figure.name,
        left=f"{sheet.rage_left}/{sheet.rage}",
        number=figures.defense(book, figure),
        other=figures.toughness(book, figure),
        what=field.counted(figure.gap(foe), "square"),
        foe=foe.name,
    )
    marks = [*figure.conditions, *sheet.active]
    return line + f" ({', '.join(marks)})" * bool(marks)
