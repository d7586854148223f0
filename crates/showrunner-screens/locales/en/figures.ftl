### The cast and the chart as pictures, the statistics, and exports.

## The commands.

command-season-picture = picture
    .description = Show the whole cast at once, or the season's chart
command-season-picture-castlist = castlist
    .description = Its name, if not the active one
command-season-picture-episode = episode
    .description = As the tribes were after this episode
command-season-picture-chart = chart
    .description = Show each player's path through the season instead
command-season-stats = stats
    .description = Show figures from every season's swaps
command-season-export = export
    .description = Get this server's seasons as a file
command-season-export-format = format
    .description = What the file is for
    .backup = A backup
    .castbot = CastBot's importer
command-season-export-file = file
    .description = Your file from CastBot, to keep what only it has

## The screens.

picture-cast = Whole cast
picture-chart = Season chart
picture-cast-title = ## { $name }
picture-chart-title = ## Chart: { $season }
picture-as-text = As text
picture-as-picture = As a picture
picture-other-season = Chart another season
picture-posted = ✅ Posted.
picture-too-large = -# This is too large for one picture, so here it is as text.
picture-chart-empty = Nobody has been on a tribe in this season, so there is nothing to chart.
picture-chart-has-no-episode = A chart covers a whole season. Leave out the episode.
picture-no-season = { $name } has no season, and so no chart.
front-end-file-too-large = The file could not be attached: it is larger than this service allows.

## Words inside a picture. They take no markup.

picture-start = Start
picture-swap = Swap
picture-merge = Merge
# It shares about 20 letters with one of the three above.
picture-episode = episode
picture-out = Out
picture-out-earlier = Out earlier

## Statistics.

stats-open = Statistics
stats-title =
    ## 📊 Statistics
    -# Over all of this server's seasons. Temporary splits and undone swaps do not count.
stats-empty = No two players have shared a tribe yet, so there is nothing to count.
stats-shapes = Swaps and merges
stats-change = { $to ->
    [one] Merge of { $from } tribes
   *[other] Swap into { $to } tribes, from { $from }
  }
stats-shape = { $count ->
    [one] { $change }: once, in episode { $episode } with { $left } left
   *[other] { $change }: { $count } times, typically in episode { $episode } with { $left } left
  }
stats-after-a-swap = After a swap, by how one's old tribe stood on the new
stats-fortunes = { $standing ->
    [majority] In the majority
    [even] Evenly matched
    [minority] In the minority
    [alone] Alone
   *[intact] With only old tribemates
  }: { $players }, of whom { $out } went out before the next swap or merge, and { $won } won
stats-closest = Longest on a tribe together
stats-pair = { $first } and { $second }: { $episodes ->
    [one] { $episodes } episode
   *[other] { $episodes } episodes
  }{ $seasons ->
    [one] {""}
   *[other] {" "}in { $seasons } seasons
  }
stats-left-alone = Swapped away from every tribemate
stats-alone = { $player } · { $season }, episode { $episode }

## Exports.

export-backup =
    ## Backup
    This file has the server's seasons, castlists, profiles, plan, templates and language. Whoever runs the bot can restore it.
    It leaves out whatever is under way, so it holds no unrevealed draw and no secret role.
    -# For a file that CastBot can import, run { COMMAND("season export") } and choose that format.
export-castbot =
    ## For CastBot
    Give this file to CastBot's importer, and keep the .json at the end of its name. Only whoever runs that CastBot may be able to import it.
export-lay-over = **Have a file from CastBot?** Run { COMMAND("season export") } again with it attached, and what only CastBot knows is kept.
export-laid-over = It is laid over your earlier file, and so holds that file's applications and secret drafts. Keep it from the players.
export-file-is-for-castbot = An attached file is only for an export to CastBot. Choose that format, or leave the file out.
