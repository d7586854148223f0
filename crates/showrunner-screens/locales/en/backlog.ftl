### The backlog, and whatever is held up.

command-backlog = backlog
    .description = See what is held up, and retry, skip or cancel it
backlog-title = ## Backlog
backlog-empty = Nothing is held up.
backlog-incomplete = Undelivered messages can be listed once the damaged ones are set aside.
backlog-waiting = **{ $name }**: { $count } waiting{ $is_aside ->
    [yes] , while the rest goes on
   *[no] {""}
  }
backlog-avalon = Avalon in { $channel }
backlog-rotation = The rotation in { $channel }
backlog-avalon-timer = The timers of Avalon in { $channel }
backlog-avalon-player = The Avalon results of { $player }
backlog-avalon-totals = The Avalon results of the server
backlog-tribe-roles = Tribe roles
backlog-notices = Notices about swaps
backlog-swap = { swap-called.first }
backlog-ceremony = The ceremony of { swap-called }
backlog-draft = The draft of { swap-called }
backlog-late-pick = The late pick in the draft of { swap-called }
backlog-draw = The verifiable draw of { swap-called }
backlog-planned = The scheduled swap that is due
backlog-events = The bot's own reactions to the games
backlog-castlists = The castlists and their history
backlog-templates = The saved templates
backlog-settings = This server's settings
backlog-messages = { $name }: undelivered messages
backlog-queue = Undelivered messages
backlog-bookkeeping = The bot's own notes
backlog-end-rotation = End the rotation
backlog-damaged =
    {""}**{ $name }**
    Its stored record is damaged. The bot's operator can restore a backup, or you can go on without it.
    -# { $key }
backlog-hint = Or a host can set it aside with { COMMAND("backlog") }.
    .without = Or the bot's operator can set it aside.
backlog-set-aside = Set aside
backlog-yes-set-aside = Yes, set it aside
backlog-set-aside-question =
    ## Set this aside?
    {""}**{ $name }**
    { $loss ->
        [everything] All of it starts again, empty. Ask the bot's operator for a backup first.
        [swap] If the swap is under way, it ends where it is. Roles that it has changed stay changed.
        [receipt] The draw is called off if it is still waiting, and its receipt is lost.
        [game] The game ends, and its channel is free again. Roles that it has given stay.
        [messages] Those messages are not sent, and those role changes are not made.
        [nothing] Nothing is lost: it is rebuilt from the other records.
       *[other] The bot goes on without it.
      }
    -# Whatever cannot be rebuilt is kept for the bot's operator.

trouble-panicked = The bot's own code failed. Its operator will find that in the log.
trouble-unanswered = The bot is getting no answer.
trouble-unreadable = A stored record cannot be read. { COMMAND("backlog") } lists any that is damaged.
trouble-since = It began { $since }.
trouble-waits = It waits for a host.
trouble-in-flight = The bot is still waiting.
trouble-next = { $failures ->
    [one] One attempt has failed.
   *[other] { $failures } attempts have failed.
  } Next try { $next }.
trouble-ceremony = Held up. { $trouble }
