from tests.lsp.pad.killing import lost_lines


def test_no_confirmed_save_is_lost_when_two_pads_on_one_file_are_killed(tmp_path):
    confirmed, lost = lost_lines(tmp_path, rounds=3)
    assert len(confirmed) >= 6
    assert not lost
