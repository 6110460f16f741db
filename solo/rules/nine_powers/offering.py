"""The rulebook's own moves that a menu offers."""

import shlex
from collections.abc import Iterator

from solo.rules.game import Option
from solo.rules.nine_powers.book import Book
from solo.rules.nine_powers.checks import Spend
from solo.rules.nine_powers.sheet import HIGHEST_RATING, Sheet
from solo.rules.nine_powers.upkeep import rested


def offers(book: Book, sheet: Sheet, *, at_leisure: bool, at_a_check: bool) -> Iterator[Option]:
    for spend, is_held in ((Spend.SET_UP, sheet.set_up), (Spend.LEVERAGE, sheet.leverage)):
        if is_held and at_a_check and not sheet.prepared:
            yield Option(book.say(f"spend-{spend}"), f"spend {spend}")
            break
    if not at_leisure:
        return
    if not sheet.set_up:
        yield Option(book.say("prepare"), "prepare")
    if sheet.wounds:
        yield Option(book.say("heal", wound=sheet.wounds[0].text), shlex.join(["rest", "--heal", sheet.wounds[0].text]))
    elif rested(book, sheet) != sheet:
        yield Option(book.say("rest"), "rest")
    # Only a raise to 3 or 4 is offered, or the menu would nag at every second token.
    within_reach = [name for name, rating in sheet.skills.items() if 1 < rating < min(HIGHEST_RATING, sheet.tokens)]
    if best := max(within_reach, key=sheet.skills.__getitem__, default=None):
        yield Option(
            book.say("advance", skill=best, points=sheet.skills[best] + 1), f"advance {best.partition('/')[0].lower()}"
        )
