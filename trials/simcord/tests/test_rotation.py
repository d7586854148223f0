"""A timed rotation whose holder wears a role."""

from harness.server import Server
from harness.world import simulation


async def test_turns_pass_by_click_leaving_and_a_timer_that_outlives_a_crash(library):
    async with simulation(library) as world:
        await world.start_bot()
        server = Server(world, members=3)
        host, (first, second, third) = server.host, server.members
        brush = server.guild.create_role("Brush")

        async def turn_of(player, after):
            await world.progress.until(player.name, lambda: server.holders(brush) == [player])
            return await server.post_with("rot.Do.Next", after)

        async def start(turn, players):
            before = server.posted()[-1:]
            await server.command(host, "rotation start", name="drawer", turn=turn, role=brush)
            table = await server.post_with("rot.Do.Join", *before)
            for player in players:
                await server.click(player, table, "rot.Do.Join")
            await server.command(host, "rotation next")
            return await turn_of(players[0], table)

        async def end():
            await server.command(host, "rotation end")
            await world.progress.until("the role's return", lambda: not server.holders(brush))

        # No timer can overtake these clicks, however slow the machine.
        card = await start("1h", [first, second, third])
        await server.click(first, card, "rot.Do.Next")
        card = await turn_of(second, card)
        world.bridge.gateway.cut()
        await world.bridge.gateway.connected()
        await server.click(second, card, "rot.Do.Leave")
        await turn_of(third, card)
        await end()

        card = await start("10s", [third, first])
        await world.crash_bot()
        await turn_of(first, card)
        await end()
