"""Avalon, played only from what each player is shown."""

import re

from simcord import MemberActor

from .screen import Screen
from .server import Server


def mentioned(text: str, players: list[MemberActor]) -> list[MemberActor]:
    by_id = {str(player.id): player for player in players}
    return [by_id[id] for id in dict.fromkeys(re.findall(r"<@(\d+)>", text)) if id in by_id]


async def open_lobby(server: Server, players: list[MemberActor]) -> Screen:
    before = server.posted()[-1:]
    await server.command(players[0], "avalon open")
    lobby = await server.post_with("avl.Join", *before)
    for player in players[1:]:
        lobby = await server.click(player, lobby, "avl.Join")
    return lobby


async def succeed(
    server: Server, players: list[MemberActor], team: list[MemberActor], after: Screen
) -> Screen:
    """Plays the next quest, and gives the message that asked for its cards."""
    proposal = await server.post_with("avp.Choose", after)
    # The first message pings everyone, and each ends by naming the leader.
    leader = mentioned(proposal.text.splitlines()[-1], players)[0]
    picker = await server.click(leader, proposal, "avp.Choose")
    await server.choose(leader, picker, "avp.Propose", *(str(player.id) for player in team))
    vote = await server.post_with("avp.Vote", proposal)
    for player in players:
        await server.click(player, vote, "avp.Vote.approve")
    quest = await server.post_with("avp.Quest", vote)
    for player in team:
        await server.click(player, quest, "avp.Quest.success")
    return quest
