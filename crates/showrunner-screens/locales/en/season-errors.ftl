### What a season can refuse or warn of.

## Names that the library gives until a host does.

name-active-castlist = Active Castlist
name-imported-castlist = Imported Castlist
name-unnamed-castlist = Unnamed Castlist
name-first-season = Season 1
name-unnamed-season = Unnamed Season
name-archived-by-swap = Archived from tribe swap on { $month }/{ $day }/{ $year }
name-archived-by-ending = Archived from the end of the season on { $month }/{ $day }/{ $year }
name-template-buff-draw = Buff draw
name-template-even-split = Even split
name-template-nobody-alone = Nobody alone
name-template-gender-balanced = Gender balanced
name-template-odd-one-exiled = Odd one exiled
name-template-dissolve = Dissolve
name-template-expansion = Expansion
name-template-trade-one-each = Trade one each
name-template-temporary-split = Temporary split
name-category-old-tribe = old tribe
name-category-timezone = timezone
name-category-gender = gender

## Why someone takes no part. Each is a clause, to stand in a list.

left-out-eliminated = { $player } has been eliminated
left-out-bot = { $player } is a bot
left-out-host = { $player } is a host
left-out-not-on-roster = { $player } is no longer a member
left-out-not-in-season = { $player } holds a tribe's role but is not on the castlist
left-out-several-tribes = { $player } holds the roles of { $count } tribes
left-out-awaiting-placement = { $player } is waiting for the host to place them
left-out-by-host = { $player } was left out by the host

## Undoing a swap. $edits is a list of the later-edit-… clauses, and $more counts those that it leaves out.

error-undo-nothing-to-undo = There is no swap to undo; only a season's last swap can be undone, and only once.
error-undo-not-last = Only the last swap can be undone, and that is { swap-called }.
error-undo-too-late = The time to undo this swap ran out { $seconds } s ago; run another swap instead.
error-undo-conflicts = { $more ->
    [0] Undoing the swap would erase later edits: { $edits }; reverse those first.
   *[other] Undoing the swap would erase later edits: { $edits }; and { $more } more; reverse those first.
  }
later-edit-placed = player { $player } was put on tribe { $tribe }
later-edit-tribe-added = tribe { $tribe } was added
later-edit-tribe-removed = tribe { $tribe } was removed

## A season's plan.

warning-plan-never-due = The season ends before planned swap { $plan } is due; plan it earlier.
warning-plan-too-few-players = Planned swap { $plan } makes { $tribes ->
    [one] { $tribes } tribe
   *[other] { $tribes } tribes
  }, but the players left will number { $players }; plan it earlier, or with fewer tribes.
warning-plan-clash = Planned swaps { $first } and { $second } are due together; move or drop one.
warning-plan-too-many-eliminations = Episode { $episode } would leave too few finalists; plan fewer eliminations or episodes.
warning-plan-too-few-eliminations = The last episode would leave { $count } players, which is too many; plan more eliminations or episodes.
# $reason is always English. It says that the swap has no channel, or that its template is gone.
warning-plan-cannot-start = Planned swap { $plan } cannot start: { $reason }.

## What an error or a note is about: the $what, $range and $field of other messages.

field-castlist-name = castlist's name
field-castlist-id = castlist's id
field-castlist-emoji = castlist's emoji
field-season-name = season's name
field-player-name = player's name
field-text-pronouns = text of the pronouns
field-zone-name = time zone's name
field-avatar-address = avatar's address
field-category-name = category's name
field-category-value = category's value
field-tribe-name = tribe's name
field-tribe-emoji = tribe's emoji
field-tribe-colour = tribe's colour
field-template-name = template's name
field-channel-id = channel's id
field-reference-receipt = reference to the receipt
field-timezone-offset = timezone offset
field-number-finalists = number of finalists
field-number-players-left = number of players left
field-number-players = number of players
field-number-days = number of days
field-finalists = finalists
field-players-at-merge = players at the merge
field-swaps-before-merge = swaps before the merge
field-days-between = days between episodes
field-description = description
field-strength = strength
field-episode = episode
field-placement = placement
field-name = name
field-emoji = emoji
field-colour = colour
field-sort = sort
field-age = age
field-offset = offset
field-players = players
field-tribes = tribes
field-former-tribes = former tribes
field-tribes-on-castlists = tribes on castlists
field-category-values = values in a category
field-categories = categories
field-episodes = episodes
field-eliminations = eliminations
field-planned-swaps = planned swaps
range-positive = 1 or more
range-finite = a finite number
range-colours = 0x000000 to 0xFFFFFF
range-offsets = less than 24 hours either side of UTC

## Edits of a season and its castlists.

error-castlist-unknown-player = Player { $player } is not in this season; add them first.
error-castlist-already-in-season = Player { $player } is already in this season.
error-castlist-eliminated = Player { $player } has been eliminated; bring them back first.
error-castlist-not-eliminated = Player { $player } is still in the game; only an eliminated player can return.
error-castlist-repeated-player = Player { $player } is listed twice; list each player once.
error-castlist-repeated-tribe = Tribe { $tribe } would be on the castlist twice; list each tribe once.
error-castlist-unknown-tribe = Tribe { $tribe } is not on the castlist; add it first.
error-castlist-tribe-in-play = Tribe { $tribe } is in play; place its players one by one, or sync with the roster.
error-castlist-unknown-castlist = There is no castlist with the id { $id }; it may have been deleted.
error-castlist-unknown-season = There is no season with the id { $id }.
error-castlist-archived = Castlist { $id } is an archive, which never changes; create another castlist instead.
error-castlist-active-castlist = The active castlist always shows the current season; start a new season instead.
error-castlist-no-destination = A swap needs at least one destination tribe.
error-castlist-not-split = The tribes are not split, so there is no split to end.
error-castlist-unknown-planned-swap = There is no planned swap { $plan }; it may have been dropped.
error-castlist-already-started = Planned swap { $plan } has started already; plan another instead.
error-castlist-nothing-to-retract = There is no edit to undo; one can be undone only until something else happens.
error-castlist-episode-passed = The season is already at episode { $current }, and cannot go back to episode { $episode }.
error-castlist-blank = The { $what } is blank; give at least one visible character.
error-castlist-too-long = The { $what } is too long; use at most { $limit } characters.
error-castlist-too-many = There are too many { $what }; the limit is { $limit }.
error-castlist-out-of-range = The { $what } is out of range; use { $range }.

## The name of an archive.

error-archive-name-blank = The archive's name is blank; name the old tribes, such as "Pre-Swap Tribes".
error-archive-name-too-long = The archive's name is too long; use at most { $limit } characters.
