### What Avalon can refuse or warn of, and the roles and modes that it names.

## Roles.

avalon-role-merlin = Merlin
avalon-role-percival = Percival
avalon-role-servant = Loyal Servant
avalon-role-assassin = Assassin
avalon-role-morgana = Morgana
avalon-role-mordred = Mordred
avalon-role-oberon-standard = Oberon
avalon-role-oberon-chaos = Oberon (chaos)
avalon-role-lunatic = Lunatic
avalon-role-brute = Brute
avalon-role-minion = Minion
avalon-role-tristan = Tristan
avalon-role-isolde = Isolde
avalon-role-mordred-assassin = Mordred-Assassin
avalon-role-hitberon = Hitberon
avalon-role-melron = Melron
avalon-role-moregano = Moregano
avalon-role-merlin-pure = Merlin Pure
avalon-role-good-lancelot = Good Lancelot
avalon-role-evil-lancelot = Evil Lancelot
avalon-role-guinevere = Guinevere
avalon-role-troublemaker = Troublemaker
avalon-role-trickster = Trickster
avalon-role-cleric = Cleric
avalon-role-revealer = Revealer

## Merlin's modes, as an error names them.

avalon-mode-standard = Standard Mode
avalon-mode-decoy = Merlin Decoy Mode
avalon-mode-split-intel = Split Intel Mode
avalon-mode-oberon-split-intel = Oberon Split Intel Mode

## Tokens, and what the assassin may look for.

avalon-token-lady-of-the-lake = Lady of the Lake
avalon-token-lady-of-the-sea = Lady of the Sea
avalon-token-ref-of-the-rain = Ref of the Rain
avalon-token-sire-of-the-sea = Sire of the Sea
avalon-target-merlin = Merlin
avalon-target-lovers = Tristan and Isolde
avalon-target-guinevere = Guinevere
avalon-target-cleric = the Cleric

## Choices that are allowed, and may be a slip.

warning-deal-percival-without-morgana = Without Morgana, nobody can mislead Percival.
warning-deal-morgana-without-percival = Without Percival, Morgana has nobody to mislead.
warning-deal-percival-without-merlin = Without Merlin, Percival has nobody to protect.
warning-deal-lady-under-seven-players = The Lady of the Lake is meant for 7 or more players.
warning-deal-mordred-with-chaos-oberon = Mordred and chaos Oberon both hide from Merlin.
warning-deal-unknown-key = The key "{ $key }" is unknown, and ignored.
warning-deal-no-check-to-fool = Without a token or the Cleric, the { $role } has no check to fool.

## Lobbies.

error-avalon-channel-busy = This channel already has an Avalon game; finish or cancel it, or use another channel.
error-avalon-unknown-game = That game is gone; open a new one.
error-avalon-already-started = The game has already started.
error-avalon-not-started = The game has not started yet.
error-avalon-already-joined = You have already joined.
error-avalon-not-joined = You have not joined this game.
error-avalon-timer-out-of-range = A timer must last from 10 seconds to 7 days.
error-avalon-no-timers = This game has no timers or reminders.
error-avalon-knows-another-seat = You know the secrets of another seat in this game, so you can only go back to that one.
error-avalon-unknown-offer = That offer is no longer open.
error-move-already-seated = { $player } already has a seat in this game.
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
error-move-held-the-token = { $player } has already held the { $token }: choose somebody else.
error-move-not-on-the-team = { $player } is not on the team: choose somebody who is.
error-move-target-not-in-play = This game is without { $target }: choose another target.
error-move-wrong-number-named = { $count ->
    [one] An attempt on { $target } names one player.
   *[other] An attempt on { $target } names two different players.
  }
error-move-role-not-on-offer = { $role } is not among the roles on offer.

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
error-deal-invalid-assassin = With Merlin, the assassin's duty goes to the Assassin or, without that card, to an evil player who knows the others, and not to Morgana if Moregano is dealt. Without Merlin or another target it goes to nobody.
error-deal-intel-missing = { $mode } is on, but the players that it shows to Merlin are not all given.
error-deal-intel-unexpected = Groups or a decoy are given that { $mode } does not use.
error-deal-invalid-certain-group = The Certain Evil group contradicts the roles: it must hold the right number of different evil players, all visible to Merlin and none in the mixed pair.
error-deal-invalid-mixed-evil = The mixed pair contradicts the roles: its evil member must be visible to Merlin, and Oberon in Oberon Split Intel Mode.
error-deal-invalid-mixed-good = The mixed pair contradicts the roles: its good member must be good, and not Merlin.
error-deal-invalid-decoy = The decoy contradicts the roles: it must be a good player other than Merlin.
error-deal-invalid-ring = A ring is given only with the Evil Ring on, and lists all evil but Oberon once each.
error-deal-leader-not-seated = The first leader must be one of the players.
error-deal-illegal-history = The saved game breaks the rules at step { $step }.
error-deal-too-many-good-roles = { $chosen } good roles are chosen for { $seats } good seats. Drop a role or add players.
error-deal-role-needs-role = { $role } needs { $other }. Deal both, or drop { $role }.
error-deal-roles-clash = { $role } cannot be dealt with { $other }. Choose one.
error-deal-mode-excludes-role = { $mode } cannot be used with { $role }. Drop the role or turn the mode off.
error-deal-tokens-clash = The { $token } and the { $other } cannot both be in play. Choose one.
error-deal-quiz-needs-merlin = The Merlin quiz needs Merlin. Deal Merlin or turn the quiz off.
error-deal-nobody-can-strike = Nobody can be the assassin: { $roles } fill the evil seats. The duty needs an evil player who knows the others, and not Morgana if Moregano is dealt. Drop a role or add players.
error-deal-ring-leaves-out = The Evil Ring needs 3 evil players, and { $role } is not part of it. Add players, drop the role or turn the ring off.
error-deal-invalid-false-sight = Melron and Moregano, and nobody else, each need one false sight: other players, as many as Merlin or Morgana sees, and with the same labels.
error-deal-invalid-loyalty-deck = A loyalty deck is given only with the Lancelots, and has 2 switches and 3 blanks.
error-deal-invalid-disguise = A disguise is given only with the Troublemaker and the Lady of the Sea, and is an evil role in play other than the Trickster.
