"""Starting, stopping, and a gateway that goes away."""

import signal
import socket

import pytest

from harness.bot import NotIsolated
from harness.server import Server
from harness.world import simulation


async def test_no_bot_is_started_beside_another_interface(monkeypatch):
    async with simulation("twilight") as world:
        monkeypatch.setattr(socket, "if_nameindex", lambda: [(1, "lo"), (2, "eth0")])
        with pytest.raises(NotIsolated, match="eth0"):
            await world.start_bot()
        assert world.bridge.requests == 0


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("DISCORD_API_URL", "127.0.0.1:3000", "DISCORD_API_URL has the wrong scheme"),
        ("DISCORD_GATEWAY_URL", "ws://127.0.0.1:1/ws", "DISCORD_GATEWAY_URL cannot have anything"),
        ("DISCORD_API_URL", "http://127.0.0.1/\udcff", "DISCORD_API_URL is not valid UTF-8"),
    ],
)
async def test_a_bad_address_is_refused_before_any_request(library, name, value, said):
    async with simulation(library) as world:
        world.bot.settings[name] = value
        await world.bot.start()
        assert await world.bot.exit() == 1
        assert said in world.bot.log[-1]
        assert world.bridge.requests == 0


async def test_a_proxy_that_is_down_is_named(library):
    async with simulation(library) as world:
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            address = "http://{}:{}".format(*unheard.getsockname())
            world.bot.settings["DISCORD_API_URL"] = address
            await world.bot.start()
            assert await world.bot.exit() == 1
        assert f"DISCORD_API_URL ({address})" in world.bot.log[-1]


async def test_the_bot_answers_after_each_way_of_losing_the_gateway(library):
    async with simulation(library) as world:
        await world.start_bot()
        server, gateway = Server(world, members=0), world.bridge.gateway
        assert (await server.command(server.host, "ping")).text == "Pong!"

        # What a member does while the bot is away is replayed when it resumes.
        gateway.ask_to_reconnect()
        assert (await server.command(server.host, "castlists")).find("hub.Pick")
        gateway.cut()
        assert (await server.command(server.host, "castlists")).find("hub.Pick")
        assert (gateway.sessions, gateway.resumptions) == (1, 2)

        gateway.forget_session()
        gateway.cut()
        await gateway.connected()
        assert gateway.sessions == 2
        assert (await server.command(server.host, "ping")).text == "Pong!"
        assert await world.bot.exit(signal.SIGTERM) == 0


async def test_a_token_that_the_gateway_refuses_stops_the_bot(library):
    async with simulation(library) as world:
        await world.start_bot()
        await world.bridge.gateway.refuse_token()
        assert await world.bot.exit() == 1
        assert "DISCORD_TOKEN" in world.bot.log[-1]
