from tests.wire.soak import Soak


async def test_a_short_soak(wire, host):
    soak = Soak(wire, host, seed=1)
    await soak.run(fights=12)
    assert soak.tally["actions repeated"]
