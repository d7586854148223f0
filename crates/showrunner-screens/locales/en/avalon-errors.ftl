### What Avalon can refuse or warn of, and the roles and modes that it names.

## Roles.

avalon-role-merlin = Merlin
avalon-role-percival = Percival
avalon-role-servant = Loyal Servant
avalon-role-assassin = Assassin
avalon-role-morgana = Morgana
avalon-role-mordred = Mordred
avalon-role-oberon = Oberon
avalon-role-oberon-chaos = Oberon (chaos)
avalon-role-lunatic = Lunatic
avalon-role-brute = Brute
avalon-role-minion = Minion

## Merlin's modes, as an error names them.

avalon-mode-standard = Standard Mode
avalon-mode-decoy = Merlin Decoy Mode
avalon-mode-split-intel = Split Intel Mode
avalon-mode-oberon-split-intel = Oberon Split Intel Mode

## Choices that are allowed, and may be a slip.

warning-deal-percival-without-morgana = Without Morgana, nobody can mislead Percival.
warning-deal-morgana-without-percival = Without Percival, Morgana has nobody to mislead.
warning-deal-percival-without-merlin = Without Merlin, Percival has nobody to protect.
warning-deal-lady-under-seven-players = The Lady of the Lake is meant for 7 or more players.
warning-deal-mordred-with-chaos-oberon = Mordred and chaos Oberon both hide from Merlin.
warning-deal-unknown-key = The key "{ $key }" is unknown, and ignored.

## Lobbies.

error-avalon-channel-busy = This channel already has an Avalon game; finish or cancel it, or use another channel.
error-avalon-unknown-game = That game is gone; open a new one.
error-avalon-already-started = The game has already started.
error-avalon-not-started = The game has not started yet.
error-avalon-already-joined = You have already joined.
error-avalon-not-joined = You have not joined this game.
error-avalon-lobby-full = All { $limit } seats are taken.

## Moves.

error-move-not-seated = You are not playing in this game.
error-move-game-over = The game is over.
error-move-stale = That answers step { $given }, but the game is at step { $current }: use the latest prompt.
error-move-wrong-move = That kind of move is not what this step asks for.
error-move-not-your-move = It is not your move.
error-move-already-moved = You have already answered, and your first answer stands.
error-move-wrong-team-size = This quest takes a team of { $needed }, not { $given }.
error-move-repeated-player = { $player } is on the team twice.
error-move-unknown-player = { $player } is not playing in this game.
error-move-card-not-allowed = Your role cannot play that card on this quest: play the other one.
error-move-target-is-self = Choose somebody other than yourself.
error-move-held-the-lady = { $player } has already held the Lady of the Lake: choose somebody else.

## Why roles cannot be dealt. $role and $mode are avalon-role-… and avalon-mode-… messages.

error-deal-too-few-players = Avalon needs { $min } to { $max } players, not { $count }.
error-deal-too-many-players = Avalon needs { $min } to { $max } players, and there are more.
error-deal-repeated-player = Seats { $first } and { $second } hold the same player. List each player once.
error-deal-too-many-evil-roles = { $chosen } evil roles are chosen for { $seats } evil seats. Drop a role or add players.
error-deal-role-needs-seven-players = The { $role } needs 7 or more players. Drop the role or add players.
error-deal-modes-clash = Cannot enable both { $mode } and { $other }. Choose one.
error-deal-mode-needs-merlin = { $mode } needs Merlin. Deal Merlin or turn the mode off.
error-deal-no-visible-evil = No visible evil players. Mordred and/or Oberon Chaos hide all evil from Merlin. Cannot use Split Intel Mode with current roles. Disable Split Intel or change role configuration.
error-deal-mode-needs-standard-oberon = Oberon Split Intel Mode needs the standard Oberon. Deal him or turn the mode off.
error-deal-ring-too-small = The Evil Ring needs 3 evil players besides Oberon, and would have { $count }. Add players, drop Oberon or turn the ring off.
error-deal-wrong-evil-count = A table of this size has { $needed } evil players, but the roles hold { $given }.
error-deal-repeated-role = Only one player can be { $role }.
error-deal-roles-contradict-config = The roles at the table are not the ones that the configuration chooses.
error-deal-invalid-assassin = With Merlin, the assassin's duty goes to the Assassin or, without that card, to an evil player other than Oberon. Without Merlin it goes to nobody.
error-deal-intel-missing = { $mode } is on, but the players that it shows to Merlin are not all given.
error-deal-intel-unexpected = Groups or a decoy are given that { $mode } does not use.
error-deal-invalid-certain-group = The Certain Evil group contradicts the roles: it must hold the right number of different evil players, all visible to Merlin and none in the mixed pair.
error-deal-invalid-mixed-evil = The mixed pair contradicts the roles: its evil member must be visible to Merlin, and Oberon in Oberon Split Intel Mode.
error-deal-invalid-mixed-good = The mixed pair contradicts the roles: its good member must be good, and not Merlin.
error-deal-invalid-decoy = The decoy contradicts the roles: it must be a good player other than Merlin.
error-deal-invalid-ring = A ring is given only with the Evil Ring on, and lists all evil but Oberon once each.
error-deal-leader-not-seated = The first leader must be one of the players.
error-deal-illegal-history = The saved game breaks the rules at step { $step }.
