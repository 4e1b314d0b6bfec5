import logging

import pytest
from hypothesis import settings

from tests.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


@pytest.fixture
async def table(tmp_path):
    """Fails the test if the bot logs an error, or if a die that was set is never rolled."""
    errors, table = _Errors(), Table(tmp_path / "one-roll.db")
    logging.getLogger().addHandler(errors)
    await table.start()
    try:
        yield table
    finally:
        await table.stop()
        logging.getLogger().removeHandler(errors)
    table.env.raise_errors()
    assert not errors.logged, "\n".join(errors.logged)
    assert not table.dice.faces


@pytest.fixture
async def party(table):
    """Mira, Brom, Odo and Pip, played by alice, bob, carol and dave."""
    await table.seat_party()
    return table
