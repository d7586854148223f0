"""A seeded walk. The simulation fails it at any refused request or unanswered interaction."""

import os

from harness import REPOSITORY
from harness.scenes import SCENES
from harness.screen import action_of
from harness.server import Server
from harness.walk import Walk
from harness.world import simulation

SEED = int(os.environ.get("SHOWRUNNER_WALK_SEED", "1"))
RANDOM_STEPS = int(os.environ.get("SHOWRUNNER_WALK_STEPS", "10"))
LOCALES = {"twilight": "en-US", "poise": "es-ES"}


def pinned_actions():
    fixtures = (REPOSITORY / "crates/showrunner-discord/tests/fixtures").glob("custom-ids-*.txt")
    return {action_of(id) for file in fixtures for id in file.read_text("utf-8").splitlines()}


def areas(actions):
    return {action.split(".")[0] for action in actions}


async def test_every_command_and_control_is_answered(library):
    async with simulation(library) as world:
        await world.start_bot()
        world.bridge.locale = LOCALES[library]
        walk = Walk(world, SEED)
        for scene in SCENES:
            server = Server(world, members=6)
            await scene.prepare(server, walk)
            await walk.wander(server, scene.commands, RANDOM_STEPS)

        used, pinned = set(walk.used), pinned_actions()
        print(f"\n{len(world.bridge.steps)} interactions and {world.bridge.requests} requests")
        print(f"{len(walk.commands)} commands and {len(used - set(walk.commands))} actions")
        print("Only ever refused:", *sorted(used - set(+walk.accepted)))
        print("Never shown:", *sorted(pinned - used))
        assert set(walk.commands) | set(walk.offered) <= used
        assert areas(pinned) <= areas(+walk.accepted)
