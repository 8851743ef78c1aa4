"""One voice for everything that the game says."""

from citow.text.phrasebook import Phrasebook, capitalised


class Speaker(Phrasebook):
    """Words a game in one language. Card titles and texts come from `rules`."""

    def __init__(self, language: str, rules: object = None) -> None:
        super().__init__(language)
        self.rules = rules

    def name(self, noun: str) -> str:
        """The label of a god, region, token, figure class or phase."""
        return capitalised(self.noun(noun))
