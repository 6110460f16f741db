"""For a GM at the table: moving the same adventure by hand, with its secrets open."""

from solo.campaign.campaign import called
from solo.campaign.gm.case import Case
from solo.campaign.gm.master import Master
from solo.errors import SoloError
from solo.story.adventure.model import Adventure, Person, Scene


def scene_called(adventure: Adventure, word: str, titles: dict[str, str]) -> Scene:
    """By its number, id or title."""
    scenes = {scene.id: scene for scene in adventure.scenes}
    if word.isdecimal() and f"scene-{word}" not in scenes:
        raise SoloError(f"There is no scene {word}.", f"Give 1 to {len(scenes)}.")
    return scenes.get(word) or scenes.get(f"scene-{word}") or scenes[called(word, titles, "scene")]


def part_called(case: Case, word: str | None) -> Scene | Person:
    if word is None:
        return case.scene
    names = {id: case.name(id) for id in case.people} | titles_of(case)
    if word.isdecimal() or word in case.scenes:
        return scene_called(case.adventure, word, {})
    roles = [person for person in case.people.values() if word.casefold() in (person.id, person.role)]
    id = roles[0].id if len(roles) == 1 else called(word, names, "scene or person")
    return case.people.get(id) or case.scenes[id]


def titles_of(case: Case) -> dict[str, str]:
    return {id: case.told(scene.title) for id, scene in case.scenes.items()}


def jump(master: Master, word: str) -> None:
    """No time passes, and whatever was being rolled for is dropped."""
    scene = scene_called(master.adventure, word, titles_of(master))
    master.draft.put("pending", value=None)
    master.draft.put("then", value=None)
    master.update(resolved={id: how for id, how in master.progress.resolved.items() if id != master.finale.id})
    master.hook()
    if scene is master.finale and scene.id not in master.progress.visits:
        master.begin_finale()
    else:
        master.arrive(scene)


def mark_found(master: Master, words: list[str]) -> None:
    """Evidence by its number or id, and a secret by its letter or id. With no words, this scene is done with."""
    secrets = {
        key: secret
        for index, secret in enumerate(master.adventure.secrets)
        for key in (secret.id, chr(ord("a") + index))
    }
    for word in map(str.casefold, words):
        if word in secrets:
            master.learn(secrets[word])
        elif piece := master.pieces.get(word) or master.pieces.get(f"evidence-{word}"):
            master.reveal([piece])
        else:
            raise SoloError(f"'{word}' is no evidence or secret.", "`solo gm show` gives their numbers and letters.")
    if not words and not master.is_at_finale:
        master.update(resolved={master.scene.id: True} | master.progress.resolved)
        master.reveal(master.unfound(master.scene))
    master.draft.log("quest", mechanics=master.draft.say("marked"))
