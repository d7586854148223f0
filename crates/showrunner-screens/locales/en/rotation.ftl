### Rotations: whose turn it is in a channel.

## The command.

command-rotation = rotation
    .description = Take turns to hold a role
command-rotation-start = start
    .description = Start taking turns in this channel
command-rotation-start-name = name
    .description = What the holder is called, such as drawer
command-rotation-start-order = order
    .description = Who goes next
    .queue = In the order of joining
    .random = At random, everyone once a lap
    .lowest = Lowest score first, everyone once a lap
    .highest = Highest score first, everyone once a lap
command-rotation-start-turn = turn
    .description = End each turn after this long, such as 90s, 5m or 1d
command-rotation-start-role = role
    .description = Hosts only: a role for the holder to wear
command-rotation-start-holders = holders
    .description = How many hold the role at once
command-rotation-start-minimum = minimum
    .description = How many must be present for turns to go on; 2 if not given
command-rotation-start-teams = teams
    .description = Names of teams, with commas between
command-rotation-start-alternate = alternate
    .description = One team plays at a time
command-rotation-start-rounds = rounds
    .description = End the game after this many rounds, with its standings
command-rotation-start-laps = laps
    .description = End the game when everyone has had this many turns
command-rotation-status = status
    .description = See whose turn it is, step away, change team or pause
command-rotation-join = join
    .description = Join this channel's rotation
command-rotation-leave = leave
    .description = Give up your place
command-rotation-next = next
    .description = End the current turn
command-rotation-appoint = appoint
    .description = Give someone one turn out of order
command-rotation-appoint-player = player
    .description = Who goes now
command-rotation-remove = remove
    .description = Take someone out of the rotation
command-rotation-remove-player = player
    .description = Who goes out
command-rotation-score = score
    .description = Set a player's score, for an order by score
command-rotation-score-player = player
    .description = Whose score
command-rotation-score-points = points
    .description = Their total
command-rotation-end = end
    .description = End this channel's rotation
command-rotation-award = award
    .description = Give a player points, and end the current turn
command-rotation-award-player = player
    .description = Who scored
command-rotation-award-points = points
    .description = How many to add; 1 if not given
command-rotation-restart = restart
    .description = Start this round over, with the same holder and a full clock

## Refusals. A word in backquotes is the name of an option above.

rotation-alternate-needs-teams = Name the `{ command-rotation-start-teams }` that are to alternate.
rotation-bad-turn = Give `{ command-rotation-start-turn }` a length from 10 seconds to 366 days, such as 90s, 5m or 1d.
rotation-bad-teams = Give `{ command-rotation-start-teams }` 2 to { $most } different names of up to { $longest } characters, with commas between.
rotation-bad-length = A game lasts from 1 to { $most } rounds or laps.
rotation-two-lengths = Give `{ command-rotation-start-rounds }` or `{ command-rotation-start-laps }`, not both.
rotation-no-turn-yet = Nobody has had a turn yet. Press { rotation-first-turn } to begin.
rotation-join-to-resume = Only a player can resume this rotation. Join it with { COMMAND("rotation join") }.
rotation-none = This channel has no rotation. { COMMAND("rotation start") } starts one.
rotation-gone = That rotation has ended, so nothing changed.
rotation-turn-over = That turn is over already, so nothing changed.
rotation-refused-paused = The rotation is paused, so nothing changed.
rotation-only-holder = Only the holder, { $host } or a host can end this turn.
rotation-only-manager = Only { $host }, who started this rotation, or a host can do that.

## The table.

rotation-title = ## Rotation
rotation-not-begun = Join to take turns. Nobody has had one yet.
rotation-round = ## Round { $round }
rotation-round-of-team = ## Round { $round }: { $team }
# What the holder is called if the rotation was given no name.
rotation-holder = holder
rotation-no-holder = Nobody holds this turn.
rotation-up-next = -# Next: { $players }
# $when reads like "in 5 minutes".
rotation-deadline = -# This turn ends { $when }.
rotation-players = Players
rotation-nobody-yet = nobody yet
rotation-away = { $player } (away)
rotation-away-with-score = { $player } ({ $score }, away)
rotation-waiting = Waiting for players: it takes { $count } present to go on.
rotation-paused = The rotation is paused.
rotation-ended = The rotation has ended.
rotation-ended-notice = { $round ->
    [0] The rotation was called off.
   *[other] The rotation ended with round { $round }.
  }
rotation-idle = Nobody has played for a whole lap, so the rotation has paused itself. Any player can resume it.
rotation-departed = { $count ->
    [one] { $players } has left the server, and is out of the rotation.
   *[other] { $players } have left the server, and are out of the rotation.
  }
# What the game has kept for this turn, such as the word to draw.
rotation-secret = **Secret for your turn**: { $secret }

## What began a turn.

rotation-began-advance = -# The previous turn was finished.
rotation-began-timer = -# The previous turn ran out of time.
rotation-began-holder-left = -# The previous holder gave up their place.
rotation-began-appointment = -# This turn was given out of order.
rotation-began-restart = -# This round has started over.

## A game that ends. A lap is one turn for everyone.

rotation-lasts-rounds = -# The game ends with round { $rounds }.
rotation-lasts-laps = { $laps ->
    [one] -# The game ends when everyone has had a turn.
   *[other] -# The game ends when everyone has had { $laps } turns.
  }
rotation-lap = -# Lap { $lap } of { $laps }.
rotation-last-round = -# This is the last round.
rotation-scored = **Points**: { $points }
# $winners are players or teams.
rotation-won = { $count ->
    [one] ## { $winners } wins!
   *[other] ## A tie: { $winners }
  }
rotation-standing = **#{ $place }** { $name }: { $score }

## Controls.

rotation-first-turn = First turn
rotation-next-turn = Next turn
rotation-join = Join
rotation-leave = Leave
rotation-more = More
rotation-step-away = Step away
rotation-come-back = I'm back
rotation-team = Your team
rotation-pause = Pause
rotation-resume = Resume
rotation-end = End
rotation-restart = Restart round
rotation-winners = Who scored? Give a point and end the turn
