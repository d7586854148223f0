### What every area shares, and the choice of a language.

# What this language calls itself.
language-name = English

refresh = Refresh
back = Back
previous = Previous
next = Next
newer = Newer
older = Older
retry = Retry
skip = Skip
none = None
players = { $count ->
    [one] { $count } player
   *[other] { $count } players
  }
list-more = and { $count } more
list-and = { $others } and { $last }
duration-s = { $seconds } s
duration-min = { $minutes } min
duration-min-s = { $minutes } min { $seconds } s
duration-h = { $hours } h
duration-h-min = { $hours } h { $minutes } min
unworded = The bot has no words for this yet. Its author should upgrade it.

## Refusals

fault-stale = That is out of date, so nothing changed. Open it again.
fault-malformed = That could not be read, so nothing changed. Try it again.
fault-host-only = Only a host can do that.
fault-host-only-by-rule = Only a host can do that: it takes { $rule }.
fault-unknown-command = There is no command called { $name }.
fault-unknown-option = That command has no option called { $name }.
fault-empty-form = The form arrived empty, so nothing changed: the bot's library cannot read this kind of form. Use { COMMAND("swap") }, whose panel works everywhere.
fault-no-files = This bot cannot read attached files.
fault-file-too-large = That file is too large: the limit is { $bytes } bytes.

## For a front end to use

front-end-host-permissions = Manage Roles or Manage Channels
front-end-outside-guild = Use this in a server.
front-end-misplaced = That was meant for someone else, so nothing changed.
front-end-no-downloader = This bot cannot read attached files. Its author can allow that with `{ $method }`.
front-end-file-refused = The file could not be attached. The bot needs Attach Files here.

## The guild's language

command-game-language = game-language
    .description = Choose the language of the games' public messages
language-title =
    ## Language
    The games' public messages are in **{ $language }**. Private screens follow each member's own language, if the bot has it.
language-pick = Choose a language

# A season's first tribes are drawn as a swap is, and go by no number.
swap-called = { $swap ->
    [marooning] the marooning
   *[other] swap { $swap }
  }
    .first = { $swap ->
        [marooning] The marooning
       *[other] Swap { $swap }
      }
