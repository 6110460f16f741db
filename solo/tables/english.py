"""Articles, plurals, pronouns and verbs. A row overrides the first two where these rules are wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from solo.errors import SoloError

VOWEL_SOUND = re.compile(
    r"""hour|heir|honest|honou?r|x-|8|1[18](?:,?\d{3})*(?!,?\d)
    |(?!eu|ewe|once\b|one\b|ouija|u-|uk[ue]|ubi|u[frstv][aeiou]|unanim|uni(?![mn]|d[el]|r))[aeiouàáâäèéêëîïôö]""",
    re.IGNORECASE | re.VERBOSE,
)
SPELLED_WITH_VOWEL = re.compile(r"[AEFHILMNORSX](?:[B-DF-HJ-NP-TV-Z]*)\b")

UNCHANGED = "cattle cod deer fish folk moose offspring pike salmon scissors series sheep species swine trousers trout"
PLURALS = {word: word for word in UNCHANGED.split()} | {
    "cactus": "cacti", "die": "dice", "fungus": "fungi", "larva": "larvae", "louse": "lice", "ox": "oxen",
    "person": "people", "quiz": "quizzes", "staff": "staves", "human": "humans", "shaman": "shamans",
    "talisman": "talismans", "caiman": "caimans", "ottoman": "ottomans", "mongoose": "mongooses",
    "monarch": "monarchs", "stomach": "stomachs", "loch": "lochs", "epoch": "epochs", "matriarch": "matriarchs",
    "patriarch": "patriarchs",
}  # fmt: skip
PLURAL_ENDINGS = (
    (r"man$", "men"), (r"child$", "children"), (r"foot$", "feet"), (r"tooth$", "teeth"), (r"goose$", "geese"),
    (r"mouse$", "mice"), (r"(fish|folk)$", r"\1"), (r"(kni|wi|li)fe$", r"\1ves"), (r"sis$", "ses"),
    (r"(cal|hal|el|wol|lea|loa|shea|thie|dwar|scar|whar|hoo)f$", r"\1ves"),
    (r"(her|potat|tomat|ech|volcan|carg|domin|mosquit)o$", r"\1oes"),
)  # fmt: skip
AFTER_THE_NOUN = re.compile(r"[ -](?:of|in|on|at|with|from|for|to|who|that)[ -]")

UNITS = (
    "nought one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()

# A verb's forms after "I", after "you" or "they", and after "she".
BE, WAS, HAVE, DO = ("am", "are", "is"), ("was", "were", "was"), ("have", "have", "has"), ("do", "do", "does")
VERBS = {form: forms for forms in (BE, WAS, HAVE, DO) for form in forms} | {"be": BE, "go": ("go", "go", "goes")}
MODALS = frozenset("can cannot can't could did had may might must ought shall should will won't would".split())


@dataclass(frozen=True)
class Pronouns:
    they: str
    them: str
    their: str
    theirs: str
    themself: str

    def __str__(self) -> str:
        return f"{self.they}/{self.them}"

    @property
    def spelled(self) -> str:
        """As briefly as `parse_pronouns` can read them back."""
        return self.they if self in (SHE, HE, THEY, IT) else "/".join(vars(self).values())


SHE = Pronouns("she", "her", "her", "hers", "herself")
HE = Pronouns("he", "him", "his", "his", "himself")
THEY = Pronouns("they", "them", "their", "theirs", "themself")
IT = Pronouns("it", "it", "its", "its", "itself")
YOU = Pronouns("you", "you", "your", "yours", "yourself")
ME = Pronouns("I", "me", "my", "mine", "myself")
WE = Pronouns("we", "us", "our", "ours", "ourselves")


def parse_pronouns(text: str) -> Pronouns:
    """`she`, `he/him`, `they/them/theirs`, or all five forms of any other set."""
    forms = [form.strip() for form in text.lower().split("/")]
    for known in (SHE, HE, THEY, IT):
        if set(forms) <= set(vars(known).values()):
            return known
    if len(forms) == 5 and all(form.isalpha() for form in forms):
        return Pronouns(*forms)
    mend = "Use she, he, they or it, or give all five forms, as in xe/xem/xyr/xyrs/xemself."
    raise SoloError(f"The pronouns '{text}' are not known.", mend)


def article(phrase: str) -> str:
    start = re.sub(r"^[\W_]+", "", phrase)
    return "an" if VOWEL_SOUND.match(start) or SPELLED_WITH_VOWEL.match(start) else "a"


def plural(phrase: str) -> str:
    """The plural of a noun phrase's head: `jar of eels` becomes `jars of eels`."""
    tail = AFTER_THE_NOUN.search(phrase)
    head = re.search(r"[^\W\d_]+(?=\W*$)", phrase[: tail.start()] if tail else phrase)
    if not head:
        return phrase
    word = head[0]
    lower = word.lower()
    changed = PLURALS.get(lower) or next(
        (re.sub(old, new, lower) for old, new in PLURAL_ENDINGS if re.search(old, lower)), _add_s(lower)
    )
    cased = changed.upper() if word.isupper() else word[0] + changed[1:]
    return phrase[: head.start()] + cased + phrase[head.end() :]


def singular(phrase: str) -> str:
    """The phrase whose plural this is, or else the phrase itself."""
    tail = AFTER_THE_NOUN.search(phrase)
    head, rest = (phrase[: tail.start()], phrase[tail.start() :]) if tail else (phrase, "")
    irregular = [(f"{many}$", one) for one, many in PLURALS.items()]
    endings = [("ies$", "y"), ("ves$", "f"), ("men$", "man"), ("ren$", ""), ("eese$", "oose"), ("ice$", "ouse")]
    guesses = (
        re.sub(old, new, head) for old, new in [*irregular, *endings, ("(?<=ss|ch|sh)es$", ""), ("s$", ""), ("es$", "")]
    )
    return next((guess + rest for guess in guesses if guess != head and plural(guess) == head), phrase)


def past(verb: str) -> str:
    """Of a regular verb, which is the first word."""

    def regular(word: re.Match[str]) -> str:
        return word[0] + "d" if word[0].endswith("e") else re.sub(r"(?<=[^aeiou])y$", "i", word[0]) + "ed"

    return re.sub(r"\S+", regular, verb, count=1)


def possessive(phrase: str) -> str:
    return f"{phrase}'s"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def in_words(number: int) -> str:
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            rest = number % size
            return f"{in_words(number // size)} {name}" + (f"{' and' * (rest < 100)} {in_words(rest)}" if rest else "")
    if number < len(UNITS):
        return UNITS[number]
    return TENS[number // 10 - 2] + (f"-{UNITS[number % 10]}" if number % 10 else "")


def capitalize(text: str) -> str:
    """Raise the first letter, past any opening quote, and leave the rest alone."""
    return re.sub(r"^(\W*)(\w)", lambda match: match[1] + match[2].upper(), text)


def agree(verb: str, subject: str) -> str:
    """The form of `verb` that follows a subject pronoun. Any word but I, you, we and they is third person singular."""
    stem, negative = (verb[:-3], "n't") if verb.endswith("n't") and verb not in MODALS else (verb, "")
    if stem in MODALS:
        return verb
    first, second, third = VERBS.get(stem) or (stem, stem, _add_s(stem))
    form = first if subject == "I" else second if subject in ("you", "we", "they") else third
    return "am not" if (form, negative) == ("am", "n't") else form + negative


def _add_s(word: str) -> str:
    if re.search(r"(s|x|z|ch|sh|undo|outdo|overdo|echo|forgo|veto)$", word):
        return f"{word}es"
    return f"{word[:-1]}ies" if re.search(r"[^aeiou]y$", word) else f"{word}s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"
