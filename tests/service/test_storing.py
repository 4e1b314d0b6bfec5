from contextlib import closing

import pytest
from msgspec import ValidationError
from msgspec.structs import replace

from bot.service import fight_start, fights
from bot.service.fight_monsters import TypedMonsters
from tests.service.campaign import CHANNEL, GM, Campaign


def test_a_bug_that_would_store_an_unloadable_fight_changes_nothing(tmp_path):
    def bug(fight, context):
        return replace(fight, allies=-1)

    with closing(Campaign(tmp_path / "one-roll.db", 0, {})) as campaign:
        campaign.run(GM, CHANNEL, lambda tx: fight_start.start(tx, TypedMonsters("2 orcs")))
        before = campaign.world()
        with pytest.raises(ValidationError, match="allies"):
            campaign.run(GM, CHANNEL, lambda tx: fights.act(tx, 1, bug))
        assert campaign.world() == before
