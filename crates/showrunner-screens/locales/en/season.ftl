### A season, its castlists and its history.

## The command.

command-season = season
    .description = Tribes, players, castlists and history
command-season-show = show
    .description = Show a castlist
command-season-show-castlist = castlist
    .description = Its name, such as Jury or Alumni, if not the active one
command-season-show-episode = episode
    .description = Show the tribes as they were after this episode
command-season-history = history
    .description = Show every swap, merge and elimination
command-season-history-player = player
    .description = Show this player's path through the tribes
command-season-profile = profile
    .description = Show or change what your card on the castlist says
command-season-profile-pronouns = pronouns
    .description = As you write them
command-season-profile-age = age
    .description = In years
command-season-profile-timezone = timezone
    .description = Such as America/New_York, EST or -5
command-season-profile-player = player
    .description = Hosts only: whose card to set
command-season-profile-clear = clear
    .description = Drop whatever is not given here
command-season-add-tribe = add-tribe
    .description = Make a tribe of everyone who holds a role
command-season-add-tribe-role = role
    .description = The tribe's role
command-season-add-tribe-emoji = emoji
    .description = Shown beside its name
command-season-remove-tribe = remove-tribe
    .description = Take a tribe off the active castlist
command-season-remove-tribe-role = role
    .description = The tribe's role
command-season-eliminate = eliminate
    .description = Take a player out of the game, and leave their roles
command-season-eliminate-player = player
    .description = Who is out
command-season-bring-back = bring-back
    .description = Return an eliminated player to the game
command-season-bring-back-player = player
    .description = Who returns
command-season-episode = episode
    .description = Move on to an episode, or correct its number
command-season-episode-number = number
    .description = The episode that begins
command-season-new = new
    .description = End this season and start the next
command-season-import = import
    .description = Bring in this server's castlists from CastBot
command-season-import-file = file
    .description = CastBot's export. Leave it out to see how to get one, or do without

## What the command has for a bot with no roles. It offers name-tribe in place of add-tribe.

command-season-name-tribe = { command-season-add-tribe }
    .description = Make a tribe
command-season-name-tribe-tribe = tribe
    .description = What it is called
command-season-name-tribe-emoji = emoji
    .description = Shown beside its name
command-season-remove-tribe-tribe = tribe
    .description = Which tribe
command-season-add-player = add-player
    .description = Put a player on a tribe, or move them to it
command-season-add-player-player = player
    .description = Who joins it
command-season-add-player-tribe = tribe
    .description = Which tribe

## Edits.

season-ordinal = { NUMBER($place, type: "ordinal") ->
    [one] { $place }st
    [two] { $place }nd
    [few] { $place }rd
   *[other] { $place }th
  }
season-everyone-no-tribe = Everyone cannot be a tribe: give its players a role first.
season-tribe-added = { $count ->
    [one] ✅ { $tribe } is a tribe, with { $count } player.
   *[other] ✅ { $tribe } is a tribe, with { $count } players.
  }
season-tribe-named = ✅ { $tribe } is a tribe. Put players on it with { COMMAND("season add-player") }.
season-player-added = ✅ { $player } is on { $tribe }.
season-moved = { $player } is now on { $tribe }, whose role they hold.
season-unplaced = { $player } holds no tribe's role, and is now on none.
# $why is one of the left-out-… clauses.
season-skipped = { $why }, so was left out.
season-tribe-removed = { $count ->
    [one] ✅ { $tribe } is off the castlist, which leaves { $count } player on no tribe.
   *[other] ✅ { $tribe } is off the castlist, which leaves { $count } players on no tribe.
  }
season-out-in-place = { $count ->
    [one] ✅ { $player } is out in { $place } place, with { $count } player left.
   *[other] ✅ { $player } is out in { $place } place, with { $count } players left.
  }
# A bot that gives roles adds these to the two messages above.
season-role-kept = Nobody lost the role.
season-roles-kept = They keep their roles.
season-brought-back = ✅ { $player } is back, on no tribe. Place them from { COMMAND("castlists") }, or swap.
season-episode-begun = ✅ It is episode { $episode }.
season-profile-set = ✅ The card of { $player } is up to date.
season-profile-zone = UTC{ $offset }
season-profile-facts = Pronouns: { $pronouns } · Age: { $age } · Timezone: { $timezone }
season-profile-shown = The card of { $player }:

## Ending a season.

season-end-question =
    ## End { $season }?
    Its tribes are archived, its history and placements are kept, and the active castlist starts empty. This cannot be undone.
season-start-next = Start a new season
season-form-title = New Season
season-form-name = Name
season-form-name-help = What the next season is called
season-swap-under-way = { swap-called.first } is under way: finish or cancel it first.
# The name of the season's last archive, of at most 50 characters with $season.
season-final-tribes = { $season }: Final Tribes
season-begun = ✅ { $season } has begun. Pick its cast and make its tribes with { COMMAND("season setup") }.

## A castlist.

castlist-show = Show castlist
castlist-unknown-name = No castlist is called { $name }. { COMMAND("castlists") } lists them.
castlist-ambiguous-name = Several castlists are called { $name }. Pick one in { COMMAND("castlists") }.
castlist-no-season = { $name } has no season, and so no episodes.
castlist-no-tribes = No tribes yet. A host makes them with { COMMAND("season setup") }.
castlist-episode = Episode { $episode }
castlist-no-tribe = On no tribe
castlist-members-unknown = members not known
castlist-in-exile = in exile
# $offset is like +5:30, or empty.
castlist-local-time = { $time } UTC{ $offset }
castlist-formerly = -# Formerly { $tribes }
castlist-former-tribes = Former tribes: { $tribes }
castlist-page = Page { $page }
castlist-page-of = Page { $page } of { $count }
castlist-jump = Go to a tribe
castlist-post = Post in this channel
castlist-posted = ✅ Posted. Whoever turns a page gets a copy of their own.
castlist-sort = Sort by
castlist-sort-placements = Still playing first
castlist-sort-finishers = Finishers first
castlist-sort-alphabetical = A to Z
castlist-sort-reverse = Z to A
castlist-sort-former-tribe = Former tribe
castlist-sort-age = Age
castlist-sort-timezone = Timezone
castlist-sort-join-date = Join date
castlist-sort-custom = The host's order

## History. $when reads like "2 days ago".

history = History
# $subject is the word above, or a player.
history-title = ## 📜 { $subject }: { $season }
history-season = Season
history-empty = Nothing has happened yet.
history-episode = Ep { $episode }
history-tribe-added = { $tribe } came into play
history-tribe-removed = { $tribe } was taken off the castlist
history-eliminated = { $count ->
    [one] { $players } went out
   *[other] { $players } went out
  }
history-exiled = { $player } was exiled
history-returned = { $player } came back
history-removed = { $player } was struck from the season
history-swap = { $undone ->
    [yes] 🔀 { swap-called.first } into { $tribes }, later undone
   *[no] 🔀 { swap-called.first } into { $tribes }
  }
history-merge = { $undone ->
    [yes] 🔀 { swap-called.first } (the merge) into { $tribes }, later undone
   *[no] 🔀 { swap-called.first } (the merge) into { $tribes }
  }
history-split = { $undone ->
    [yes] 🔀 { swap-called.first } (a temporary split) into { $tribes }, later undone
   *[no] 🔀 { swap-called.first } (a temporary split) into { $tribes }
  }
history-split-ended = The temporary split ended
history-marooning = { $undone ->
    [yes] 🌴 The marooning into { $tribes }, later undone
   *[no] 🌴 The marooning into { $tribes }
  }
history-cancelled = 🚫 { swap-called.first } into { $tribes } was cancelled with { $count } revealed
history-undone = ↩️ { $host } undid { swap-called } { $when }
history-by = By { $host } { $when }
history-method-uniform = a uniform draw
history-method-search = a random search, which is not uniform
history-method-balanced = balanced by strength
history-method-draft = a captains' draft
history-method-mutiny = a mutiny
history-method-trade = a trade
history-method-host = the host's allocation
history-method-manual = placed by hand
history-template = template { $name }
history-receipt = receipt { $reference }
history-finished = Finished { $place }
history-stint-since = { $tribe } since episode { $from }
history-stint-in = { $tribe } in episode { $episode }
history-stint = { $tribe } in episodes { $from } to { $until }
