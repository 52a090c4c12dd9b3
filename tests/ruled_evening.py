"""The example, in which Ben's Liora, who has the first turn, knows a spell that needs a ruling."""

from evening import seated


def seated_with_ruled_spell(store, example):
    def taught(character):
        return character.model_copy(update={"spells": [*character.spells[:-2], "detect-magic", "silent-image"]})

    red, black = example.teams
    characters = [taught(pc) if pc.name == "Liora" else pc for pc in red.characters]
    teams = [red.model_copy(update={"characters": characters}), black]
    return seated(store, example.model_copy(update={"teams": teams}))
