from citow.bots.weights import GROUPS, WEIGHTS, default_weights, weights_for

PLAIN = dict.fromkeys(GROUPS, 1.0)


def changed(group):
    """The gods and features whose weights a group of Nurgle's changes."""
    pairs = zip(weights_for(1, PLAIN | {group: 2.0}), default_weights(), strict=True)
    return {
        (god, feature)
        for god, (row, usual) in enumerate(pairs)
        for at, feature in enumerate(WEIGHTS)
        if row[at] != usual[at]
    }


def test_factors_of_one_give_normals_weights():
    assert weights_for(1, PLAIN) == default_weights()


def test_a_trait_changes_either_the_gods_own_weights_or_all_its_rivals():
    assert changed("army") == {(1, "army")}
    assert changed("rivals_army") == {(god, "army") for god in (0, 2, 3, 4)}
