import random

import pytest


@pytest.fixture
def seeded_draws(monkeypatch):
    """Pools and checks draw from the system's randomness, so that raters can't foresee them. Tests must."""
    chance = random.Random(0)
    monkeypatch.setattr(random, "SystemRandom", lambda: chance)
