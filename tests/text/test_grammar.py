import pytest

from citow.text import Speaker, negotiate, phrasebook
from citow.text.hungarian import number_in, with_article
from citow.text.phrasebook import catalogue


@pytest.fixture
def say(monkeypatch):
    """Fill in a message that is written in the test."""

    def say(language, message, **values):
        forms = message.items() if isinstance(message, dict) else [("", message)]
        messages = {**catalogue(language), **{f"test{form}": text for form, text in forms}}
        monkeypatch.setattr(phrasebook, "catalogue", lambda _: messages)
        return Speaker(language).say("test", **values)

    return say


def test_a_name_that_opens_a_sentence_is_capitalised(say):
    message = "{god:the} wins. {region:in} too, says {god:the}."
    assert (
        say("en", message, god="horned-rat", region="empire")
        == "The Horned Rat wins. In the Empire too, says the Horned Rat."
    )


@pytest.mark.parametrize("name", ["khorne", "{god:the}", "{0.__class__}", "<b>", "%s {", "e. e."])
def test_a_players_name_is_inert(say, name):
    assert say("en", "{player} is {god:the}.", player=name, god="nurgle") == f"{name} is Nurgle."


def test_each_item_of_a_list_takes_the_case(say):
    regions = ["troll-country", "empire", "tilea"]
    assert say("hu", "{regions:in:or}", regions=regions) == (
        "Trollvidéken, a Birodalomban vagy Tileában"
    )


def test_english_counts_in_the_plural_and_hungarian_in_the_singular(say):
    assert say("en", "{a:#die}, {b:#{token}}", a=1, b=2, token="hero") == "1 die, 2 Heroes"
    assert say("hu", "{b:#{token}:object}", b=2, token="warpstone") == "2 káoszkövet"


@pytest.mark.parametrize(("count", "said"), [(0, "none"), (1, "1 game"), (21, "21 games")])
def test_the_count_chooses_the_plural_form(say, count, said):
    message = {".0": "none", ".one": "{count} game", ".other": "{count} games"}
    assert say("en", message, count=count) == said


def test_a_missing_message_value_or_language_is_named(say):
    with pytest.raises(ValueError, match="Unknown language 'de'"):
        Speaker("de")
    with pytest.raises(KeyError, match="No message nothing in the hu"):
        Speaker("hu").say("nothing")
    with pytest.raises(KeyError, match="needs a value for god"):
        say("en", "{god:the} passes.")


@pytest.mark.parametrize(
    "phrase",
    [
        *("az 1", "a 2", "az 5", "a 10", "a 15", "az 50", "a 100", "az 1000", "a 10000"),
        *("az Öreg Világ", "a Vérőrület", "az „Átok”", "az SMS", "a GYP", "a ?"),
    ],
)
def test_the_hungarian_article_follows_the_first_sound(phrase):
    assert with_article(phrase.partition(" ")[2]) == phrase


def test_a_title_with_its_own_article_gets_no_second():
    assert with_article("A Véristen hívása") == "A Véristen hívása"


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("with", "0-val 1-gyel 2-vel 3-mal 5-tel 6-tal 10-zel 12-vel 20-szal 100-zal 2000-rel"),
        ("object", "1-et 2-t 3-at 5-öt 6-ot 30-at 50-et"),
        ("from", "8-ból 12-ből 60-ból"),
        ("onto", "0-ra 7-re"),
    ],
)
def test_a_numbers_suffix_agrees_with_its_last_word(form, words):
    for word in words.split():
        assert number_in(form, int(word.partition("-")[0])) == word


@pytest.mark.parametrize(
    ("header", "chosen", "language"),
    [
        ("hu-HU,hu;q=0.9,en;q=0.8", None, "hu"),
        ("de, en;q=0.5, HU;q=0.7", None, "hu"),
        ("en-GB,hu", None, "en"),
        ("hu;q=0", None, "en"),
        ("hu;q=nan,;;", None, "en"),
        (None, None, "en"),
        ("en", "hu", "hu"),
        ("hu", "klingon", "hu"),
    ],
)
def test_a_chosen_language_beats_the_browsers_best(header, chosen, language):
    assert negotiate(header, chosen) == language
