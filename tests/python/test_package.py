import pytest

import sandtable


@pytest.fixture
def coin(tmp_path):
    """Red wins on a throw of `needs` or more, and has one try."""
    turn = "turn:\n    if roll d6 >= own.needs: enemy routs\n"
    rules = f"max-turns = 1\nprocedures = '''\n{turn}'''\n[fields]\nstands = 1\nneeds = 4\n"
    (tmp_path / "game.toml").write_text(rules)
    (tmp_path / "coin.toml").write_text("rules = 'game.toml'\nsweep.'blue.stands' = [1, 2]\n")
    return tmp_path / "coin.toml"


def test_one_call_gives_a_frame_and_leaves_no_files(coin):
    frame = sandtable.run(coin, {"red.needs": 6, "red.name": "+1 'Guards'"})
    assert frame["blue.stands"].to_list() == [1, 2]
    assert frame["red_win"].to_list() == pytest.approx([1 / 6, 1 / 6])
    assert len(list(coin.parent.iterdir())) == 2


def test_trials_come_a_row_each_and_a_table_is_a_change(coin):
    frame = sandtable.run(coin, {"red.needs": {"add": -3}}, table="trials", trials=10)
    assert frame["outcome"].to_list() == ["red_win"] * 20


def test_refusals_name_their_cause(coin):
    with pytest.raises(sandtable.SandtableError, match="did you mean `red.needs`"):
        sandtable.run(coin, {"red.neds": 6})
    with pytest.raises(sandtable.SandtableError, match="It has: results"):
        sandtable.run(coin, table="units")
