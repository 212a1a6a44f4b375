"""The fault benchmark's scenarios, a few times each."""

import random

from benchmarks import faults


def test_killing_the_server_loses_nothing_and_a_live_backup_opens(workspace):
    found = faults.kill_server(workspace, 2, random.Random(0))
    assert found["acknowledged"] > 0
    assert (found["lost"], found["damaged"], found["bad_backups"]) == (0, 0, 0)


def test_a_killed_import_leaves_all_or_nothing(workspace):
    found = faults.kill_import(workspace, 3, random.Random(0))
    assert found["killed_while_writing"] > 0
    assert (found["half_imported"], found["damaged"]) == (0, 0)
