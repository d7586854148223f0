### What a rotation can refuse.

## A channel's rotation.

error-rotation-channel-busy = This channel already has a rotation; end it, or use another channel.
error-rotation-unknown-rotation = That rotation has ended; start a new one.
error-rotation-unknown-order = No custom order is called "{ $name }"; register it with `Builder::rotation_order`.

## Commands to a rotation.

error-turn-not-seated = { $player } is not in this rotation; they have to join first.
error-turn-already-seated = { $player } is in this rotation already.
error-turn-cannot-be-appointed = { $player } is away, keeps a fixed role or is sitting out; appoint someone who is playing.
error-turn-not-a-rotating-role = No rotating role is called "{ $name }"; name one that the rules list.
error-turn-no-team = There are no teams yet; name a team for { $player } to join.
error-turn-too-many-players = The rotation is at its limit of { $limit } players.
error-turn-too-many-teams = The rotation is at its limit of { $limit } teams; join one of them.
error-turn-order-not-attached = This rotation uses the custom order "{ $name }"; attach it after loading.
error-turn-wrong-order = The rules do not name the custom order "{ $name }"; attach the one that they name.
error-turn-secret-too-large = The turn's secret is over the limit of { $limit } bytes; keep less in it.

## What is wrong with a rotation's rules or table. Words in backquotes are keys of its JSON.

error-rules-not-json = The config is not valid JSON: { $reason }.
error-rules-config-too-large = The config is over the limit of { $limit } bytes.
error-rules-invalid = `{ $key }` is { $found }; it must be { $allowed }.
error-rules-missing-count = `roles[{ $index }].count` is missing: with several roles, give "{ $role }" a count, such as 1, or -1 for everyone else.
error-rules-repeated-role = `roles[{ $index }].name` repeats "{ $role }"; each role needs a name of its own.
error-rules-second-rest-role = `roles[{ $index }].count` makes "{ $role }" a second rest role; only one role may have the count -1 or "*".
error-rules-repeated-player = `players` lists { $player } more than once; each player has one seat.
error-rules-unknown-player = { $player } is given a score or the first turn, but is not in `players`.
error-rules-no-team = { $player } has no team, and these rules rotate by team; list every player in a team.
error-rules-too-many-players = `players` lists more than the limit of { $limit }.
error-rules-too-many-teams = There are more teams than the limit of { $limit }.
