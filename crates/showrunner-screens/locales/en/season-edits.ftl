### A season's rounds, its end and its custom castlists.

## The subcommands.

command-season-vote-out = vote-out
    .description = Eliminate players and change their roles, after a preview
command-season-vote-out-player = player
    .description = Who is out
command-season-vote-out-as = as
    .description = If not given: the jury, once it has begun
    .pre-jury = Pre-jury
    .jury = Jury
command-season-vote-out-second = second
    .description = Who goes out with them, in a tie
command-season-vote-out-third = third
    .description = And who else
command-season-undo = undo
    .description = Take back the last edit, roles included
command-season-remove-player = remove-player
    .description = Strike a player from the season, or replace them
command-season-remove-player-player = player
    .description = Who leaves, with no placement
command-season-remove-player-replacement = replacement
    .description = Who takes their place
command-season-finale = finale
    .description = Crown the winner. Finalists who are not named tie.
command-season-finale-winner = winner
    .description = Who won
command-season-finale-second = second
    .description = Who came next
command-season-finale-third = third
    .description = Who came after them
command-season-finale-co-winner = co-winner
    .description = Who shares the win
command-season-placement = placement
    .description = Correct a player's finish
command-season-placement-player = player
    .description = Whose
command-season-placement-place = place
    .description = Leave it out to drop a correction
command-season-placement-season = season
    .description = Its name or number, if not this one
command-season-roles = roles
    .description = Show or choose the roles that players get when their game ends
command-season-roles-pre-jury = pre-jury
    .description = For those voted out before the jury
command-season-roles-jury = jury
    .description = For the jury
command-season-roles-finalist = finalist
    .description = For the finalists who do not win
command-season-roles-winner = winner
    .description = For the winner
command-season-roles-clear = clear
    .description = Stop giving the roles that are not named here
command-season-list = list
    .description = Make, edit or delete a castlist of your own
command-season-list-name = name
    .description = A new name makes a new castlist
command-season-list-description = description
    .description = Shown under its name. Give - for none.
command-season-list-emoji = emoji
    .description = Shown beside its name. Give - for none.

## Each edit as an order. It is the $edit of the messages below.

edit-vote-out = Vote out { $players } before the jury
edit-send-to-jury = Vote out { $players } to the jury
edit-juror = { $is_juror ->
    [yes] Put { $player } on the jury
   *[no] Put { $player } on the pre-jury
  }
edit-eliminate = Eliminate { $player }
edit-bring-back = Bring back { $player }
edit-remove = Strike { $players } from the season
edit-replace = Replace { $leaving } with { $joining }
edit-episode = Go to episode { $episode }
edit-crown = Crown { $players }
edit-place = Place { $player } { $place }
edit-unplace = Drop the corrected finish of { $player }
edit-add-tribe = Make { $tribe } a tribe
edit-remove-tribe = Take { $tribe } off the castlist
edit-sync = Sync with roles

## Before and after an edit.

edit-question = ### { $edit }?
edit-question-undo =
    ### Undo this edit?
    { $edit }
edit-done = ✅ Done: { $edit }.
edit-undone = ↩️ Undone: { $edit }.
edit-place-and-left = { $count ->
    [one] That is { $place } place, with { $count } player left.
   *[other] That is { $place } place, with { $count } players left.
  }
edit-in-season = This is for { $season }.
edit-loses = { $player } loses { $role }
edit-gets = { $player } gets { $role }
edit-posts-correction = It was announced, so a correction is posted in { $channel }.
edit-sets-off = ⚠️ This sets off plan { $plan }, a public swap into { $tribes }.
edit-episode-back = The season is already at episode { $current }. Whatever happened after episode { $episode } will count as part of it.
edit-confirm = Go ahead
edit-confirm-undo = Undo it
edit-announce = Go ahead and announce here
edit-as-jury = To the jury instead
edit-as-pre-jury = Pre-jury instead
edit-undo = Undo
edit-undo-last = Undo last edit
edit-next-episode = Begin episode { $episode }
edit-choose-out = Vote out
edit-choose-winner = Crown the winner
edit-never-played = If they never played, take them out of the season, so that they count for nothing.
edit-take-them-out = Take them out of the season
season-unknown-name = No season is called { $name }. There are: { $seasons }.
season-undecided = ⚠️ This season has no winner yet. Choose the winner below first, or rank the finalists with { COMMAND("season finale") }.

roles-chosen =
    ## Roles for each finish
    - Pre-jury: { $pre_jury }
    - Jury: { $jury }
    - Finalist: { $finalist }
    - Winner: { $winner }
    -# { COMMAND("season vote-out") } and { COMMAND("season finale") } give these from now on.
roles-none = none
roles-unfit = { $role } is a tribe, or everyone has it. Choose a role of its own.

## Announcements.

news-voted-out = { $count ->
    [one] ## 🕯️ { $players } is out of the game
   *[other] ## 🕯️ { $players } are out of the game
  }
news-jury = { $count ->
    [one] The jury has a new member.
   *[other] The jury has { $count } new members.
  }
news-left = { $count ->
    [one] { $count } player is left.
   *[other] { $count } players are left.
  }
news-crowned = { $count ->
    [one] ## 👑 { $players } wins { $season }
   *[other] ## 👑 { $players } win { $season }
  }
news-placed = 📝 A correction: { $player } finished { $place } in { $season }.
news-withdrawn = ↩️ The announcement about { $players } was a mistake, and no longer stands.

## The hub.

overview-season = **{ $season }** · Episode { $episode }
overview-left = Still in, { $count } of { $cast }: { $players }
overview-won = 👑 Won by { $players }
overview-synced = ✅ Synced with the roles. Moved: { $moved }. Passed over: { $skipped }.
next-tribes = **Next:** make the tribes with { COMMAND("season setup") }.
next-place = **Next:** put the players on tribes, with **Place players** or a swap.
next-vote = **Next:** vote someone out.
next-episode = **Next:** begin the next episode.
next-finale = **Next:** crown the winner.
next-new-season = **Next:** start the next season with { COMMAND("season new") }.

## Castlists.

castlist-jury = Jury
castlist-alumni = Alumni
castlist-no-alumni = Nobody yet. A season's cast is listed here once it has a winner or has ended.
# $players is like "3 players".
castlist-in-and-out = { $players }, { $out } out
history-juror = { $is_juror ->
    [yes] { $player } joined the jury
   *[no] { $player } left the jury
  }
history-finale = 👑 The finale went to { $players }
list-edit = Edit castlist
list-empty = It has no tribes yet. Choose them below.
list-tribes = Its tribes
list-season = Whose placements it shows
list-no-season = No season's placements
list-rename = Rename
list-name-help = What the castlist is called
list-delete = Delete
list-delete-question =
    ## Delete { $name }?
    Its tribes and their players stay as they are. This cannot be undone.
list-confirm-delete = Yes, delete it
list-deleted = ✅ { $name } is deleted.
