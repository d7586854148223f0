"""A Split Intel game, through a lost connection and a crash."""

import re

from harness import avalon
from harness.server import Server
from harness.world import simulation


async def test_a_split_intel_game(library):
    async with simulation(library) as world:
        await world.start_bot()
        server = Server(world, members=7)
        players, opener = server.members, server.members[0]
        lobby = await avalon.open_lobby(server, players)
        roles = "merlin", "percival", "morgana"
        lobby = await server.choose(opener, lobby, "avl.Choose.Roles", *roles)
        lobby = await server.choose(opener, lobby, "avl.Choose.Intel", "split")
        await server.click(opener, lobby, "avl.Start")

        def cards():
            sent = {player: server.posted(player.user.dm_channel) for player in players}
            return all(sent.values()) and {player: dms[0].text for player, dms in sent.items()}

        dealt = await world.progress.until("every role to be sent", cards)
        role = {player: re.search("Your role: (.+)", text)[1] for player, text in dealt.items()}
        holder = {name: player for player, name in role.items()}
        evil = {it for it in players if role[it] in ("Assassin", "Morgana", "Minion")}
        assert len(evil) == 3

        last = await avalon.succeed(server, players, players[:2], lobby)
        world.bridge.gateway.cut()
        await world.bridge.gateway.connected()
        last = await avalon.succeed(server, players, players[:3], last)
        await server.post_with("avp.Choose", last)
        await world.crash_bot()

        intel = await server.command(holder["Merlin"], "avalon role")
        assert intel.message.is_ephemeral
        certain, mixed = intel.text.split("Certain Evil")[1].split("Mixed Intel")[:2]
        certain, mixed = (set(avalon.mentioned(group, players)) for group in (certain, mixed))
        assert certain and certain <= evil
        assert (len(mixed), len(mixed & evil), mixed & certain) == (2, 1, set())

        last = await avalon.succeed(server, players, players[:3], last)
        strike = await server.post_with("avp.Choose", last)
        assert not any("Your role" in screen.text for screen in server.posted())
        assassin = holder["Assassin"]
        picker = await server.click(assassin, strike, "avp.Choose")
        question = await server.choose(assassin, picker, "avp.Aim", str(holder["Percival"].id))
        await server.click(assassin, question, "avp.Strike")
        await server.post("the result", lambda screen: "Good wins" in screen.text, strike)
