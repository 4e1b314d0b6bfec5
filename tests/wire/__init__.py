"""A simulated Discord on loopback sockets, for tests of the real `one-roll run` process.

    async def test_something(wire, host):
        guild = wire.world.create_guild()
        table, gm = guild.create_text_channel("table"), wire.world.join(guild, "gm")
        bot = await host.start()
        wire.faults.kill(bot, "POST", "/interactions/*/callback")
        await gm.slash(table, "help")          # returns once sent; see `answered`
        await bot.exited()

`world` has the people, `faults` spoils requests, `gateway` spoils events, and `process` starts
and kills bots. They lean on simcord's internals, which is one reason that its version is pinned.
"""
