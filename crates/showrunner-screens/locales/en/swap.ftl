### The castlist hub, and a swap from its form to its summary.

swap-edit = Edit
swap-rules = Rules
swap-preview = Preview
swap-discard = Discard
swap-yes-cancel = Yes, cancel it

## The hub

command-castlists = castlists
    .description = Open the castlist hub
hub-title = ## 📋 Castlists
hub-select = Select a castlist
hub-back = Back to castlists
hub-swap = Swap/Merge
hub-swap-hint = Deal the players into new tribes, with a ceremony.
hub-nothing-selected = Select a castlist first.
hub-not-active = Only the active castlist can be swapped.
hub-not-host = Only a host can swap.
hub-not-host-by-rule = A swap takes { $rule }.
hub-under-way = { swap-called.first } is under way.
hub-no-tribes-yet = There are no tribes yet: add some with { COMMAND("season") }.
    .without = There are no tribes yet.
hub-end-split-first = End the temporary split first.
hub-scheduled = Scheduled swaps
hub-controls = Swap controls
hub-place = Place players
hub-sync = Sync with roles
hub-undo = Undo last swap
hub-undo-marooning = Undo the marooning
hub-setup-kept = -# Its set-up is kept: { COMMAND("swap") } opens it again.
hub-end-split = End the split
hub-former-tribe = - { $tribe } (former tribe)
hub-no-tribes = No tribes.
hub-unplaced = - Waiting to be placed: { $count }
hub-synced = ✅ The castlist now follows the tribes' roles.
hub-split-ended = { $has_roles ->
   *[yes] ✅ The split is over, and its roles are being taken back.
    [no] ✅ The split is over.
  }
hub-after-swap = { $is_cancelled ->
    [yes] { swap-called.first } was cancelled.
   *[no] ✅ { swap-called.first } is complete.
  }

## The five questions

command-swap = swap
    .description = Set up a tribe swap or merge, or control the one under way
setup-title = ## 🔀 Tribe Swap/Merge
setup-form = Tribe Swap/Merge
setup-tribes = New Tribe Roles
setup-tribes-help = Select the roles of the new tribes: one to merge, more to swap
setup-tribes-caption = **New Tribe Roles**: one to merge, more to swap
setup-roleless-tribes = New Tribes
setup-roleless-tribes-help = Name the new tribes: one to merge, more to swap
setup-roleless-tribes-caption = **New Tribes**: one to merge, more to swap
setup-suggestion = -# { $count } players would make { $sizings }.
setup-suggestion-or = { $first }; or { $second }
setup-archive = Archive Castlist Name
setup-archive-help = Name for archived tribes (e.g., "OG Tribes", "Pre-Merge")
setup-archive-example = Pre-Swap Tribes
setup-archive-form = Archive
setup-archive-unnamed = Not chosen yet
setup-name-archive = Name the archive
setup-vanity = Create Vanity Roles?
setup-vanity-help = Keep old tribe roles visible on new castlist
setup-vanity-yes = Yes - Keep old tribes visible
setup-vanity-yes-help = Players show both old and new tribes
setup-vanity-no = No - Hide old tribes
setup-vanity-no-help = Only new tribes visible
setup-way = Have the Bot Randomize Swap?
setup-way-help = Automatic random assignment with dramatic reveal
setup-way-yes = Yes - Draw at random
setup-way-yes-help = Players are revealed one by one
setup-way-no = No - Swap Manually
setup-way-no-help = The tribes start empty, for you to fill
setup-way-balanced = Balance by strength
setup-way-balanced-help = Needs every player's strength
setup-way-pinned = Reveal my own tribes
setup-way-pinned-help = Pin each player under Rules
setup-way-mutiny = Mutiny
setup-way-mutiny-help = Only the players pinned under Rules move
setup-odd = Odd Player Number Behaviour
setup-odd-help = What to do if players don't divide evenly
setup-odd-randomise = Randomise odd player into a tribe
setup-odd-randomise-help = Which tribes get the extra seats is drawn
setup-odd-manual = Manually handle
setup-odd-manual-help = You place the extra players later
setup-marooning-title = ## 🌴 The marooning
setup-marooning-tribes = **The first tribes**
setup-first = How are the players dealt?
setup-first-yes = Draw at random
setup-first-yes-help = Under any rules that you add
setup-first-balanced = Balance by strength
setup-first-balanced-help = Needs every player's strength
setup-first-pinned = Place them in secret
setup-first-pinned-help = Pin each player under Rules. Nobody gets a role before their reveal

## Rules and templates

rules-title =
    ## 📏 Rules of the draw
    {""}**Sizes:** { $sizes }
rules-template = **Template:** { $name }
rules-list = **Rules**
    { $rules }
rules-add = Add a rule
rules-apart = Keep players apart
rules-together = Keep players together
rules-pin-to = Pin players to a tribe
rules-pin = Choose who to pin
rules-remove = Remove rules
rules-leave-out = Leave players out
rules-deleted-role = a deleted role
rules-set-sizes = Set sizes
rules-sizes-even = even
rules-sizes-title = Tribe sizes
rules-sizes-label = Sizes, in the order of the tribes
rules-sizes-help = Leave it empty for even tribes
rules-sizes-unreadable = { $count ->
    [one] Give one whole number for the tribe, or none to let it take everyone.
   *[other] Give one whole number for each of the { $count } tribes, such as `7, 6`, or none for even tribes.
  }
templates-pick = Template
templates-none = No template
templates-save = Save as template
templates-name = Name
templates-name-help = It keeps the format and the rules, and replaces your template of that name
templates-delete = Delete template

## Strengths

strengths-open = Strengths
strengths-title =
    ## ⚖️ Strengths
    Rate every player on one scale. A rule can then keep the tribes close, and the draw stays a draw.
strengths-unrated = **Not rated yet:** { $players }
strengths-rate = Rate a player
strengths-rating = Strength
strengths-rating-help = A number, on the same scale as the others. Leave it empty to clear it
strengths-not-a-number = Give a number of at most { $limit }, such as `7` or `1.5`, with nothing between the thousands.
strengths-rules = Set rules on strength
strengths-gap = Widest gap between mean strengths
strengths-gap-help = From the strongest tribe to the weakest. Leave it empty for no limit
strengths-negative-gap = A gap cannot be below zero.
strengths-each = Strongest and weakest on each tribe
strengths-each-help = With 1, each tribe gets one of the strongest and one of the weakest. Empty for no such rule
strengths-each-unreadable = Give a whole number from 1 to { $limit } for the strongest and weakest, or leave it empty.

## The preview

preview-title =
    ## 🔀 Preview of the { $event ->
        [split] temporary split
        [merge] merge
        [marooning] marooning
       *[swap] swap
      }
    Nothing is drawn or changed until you confirm.
preview-cannot-start =
    ### ⚠️ This swap cannot start
    { $reason }
preview-players = **Taking part ({ $count })**
    { $players }
preview-left-out = **Left out ({ $count })**
    { $reasons }
preview-tribes = **Tribes**
preview-either-size = - { $tribe }: { $least } or { $most }
preview-leftovers = - For you to place later: { $count }
preview-ceremony = **Ceremony**
    In { $channel }: { $timing }.
preview-no-reveals = no reveals
preview-instant-reveals = { $count ->
    [one] { $count } reveal with no pause
   *[other] { $count } reveals with no pause
  }
preview-reveals = { $count ->
    [one] { $count } reveal
   *[other] { $count } reveals
  }, { $pace } apart, { $total } in all
preview-archive = The old tribes are archived as **{ $name }**, and { $vanity ->
    [yes] stay visible on
   *[no] leave
  } the active castlist.
preview-odds = See one player's odds
preview-pace = Pace
preview-pace-choice = { $seconds ->
    [0] Instant
   *[other] { $seconds } seconds
  }
preview-pace-description = Between reveals
preview-old-roles = Old roles
preview-old-roles-choice = { $remove ->
    [yes] Take the old roles away
   *[no] Players keep their old tribe's role
  }
preview-send = Send to my DMs
preview-sent = The preview is in your direct messages.
preview-confirm = Confirm
preview-verifiable = Verifiable draw
preview-draft = Captains' draft
preview-schedule = Schedule
preview-channel = Play it in another channel
preview-one-message = One announcement
preview-one-announcement = one announcement
preview-lacks-traits = Give the players what the draw lacks, then preview again.
preview-doubtful = { $count ->
    [one] **Is { $players } still in the game?** Choose them below if so.
   *[other] **Are { $players } still in the game?** Choose below those who are.
  }
    -# Leaving someone out of this swap does not vote them out: { COMMAND("season vote-out") } does.
preview-deal-in = Deal in those who are still playing
preview-leave-out = Leave them out
preview-manual-started =
    ## ✋ The new tribes are empty
    { $has_roles ->
       *[yes] **Next:** place the players, which gives them their roles. Or give the roles yourself, and sync from { COMMAND("castlists") }.
        [no] **Next:** place the players.
      }

doubts = **⚠️ The roles and the castlist disagree**
    { $lines }
doubt-line = - { $player } { $place }, and holds { $count ->
    [0] no tribe's role
   *[other] { $roles }
  }
doubt-on-tribe = is on { $tribe }
doubt-out = is out of the game
doubt-unplaced = has no tribe
doubt-not-in-season = is not in the season

odds-too-intricate = **Odds**
    These rules are too intricate to count. If they also rule out an exactly even draw, the bot searches for tribes that obey them, and the summary says so. One player's odds can still be estimated.
odds-estimate = about { $percent }%
odds-estimated = -# These are estimates from { $draws } trial draws, and are likely to be within { $margin } points.
odds-outcomes = **Odds**
    { $count } possible outcomes, all equally likely.
odds-about = About { $units }.{ $tenths } × 10^{ $power }
odds-everyone = - Everyone: { $chances }
odds-together = - { $a } and { $b } always share a tribe
odds-apart = - { $a } and { $b } never share a tribe
odds-more-pairs = - The rules settle more pairs than these
odds-left-over = left over { $chance }
odds-not-in-draw = { $player } is not in this draw.
odds-title =
    ## 🎲 Odds for { $player }
    { $chances }
odds-tribemates = **Chance of sharing a tribe**
    { $chances }

## The ceremony

ceremony-opening =
    # 🔀 Tribe swap
    Drop your buffs! The new tribes are { $tribes }.
ceremony-opening-merge =
    # 🔀 The merge
    Drop your buffs! From now on you are all **{ $tribe }**.
ceremony-opening-split =
    # 🔀 A twist
    For a while, you will play as { $groups }.
ceremony-opening-marooning =
    # 🌴 The marooning
    The game begins! The tribes are { $tribes }.
ceremony-to-come = { $count ->
    [one] One player is about to be revealed.
   *[other] { $count } players are about to be revealed, one by one.
  }
ceremony-controls = Host controls
ceremony-reveal =
    # { $tribe }

    ## { $player }!
ceremony-leftovers =
    ## ✋ Still without a tribe
    A host will place:
ceremony-exile =
    ## 🏝️ Exile
    Waiting in exile until a host places them:
ceremony-summary =
    # ✅ The { $is_merge ->
        [yes] merge
       *[no] swap
      } is complete
    The old tribes are archived as **{ $archive }**.
ceremony-summary-split = # ✅ The groups are set
ceremony-summary-marooning = # ✅ The tribes are set
ceremony-summary-manual =
    # 🔀 New tribes
    Drop your buffs! A host will now place you on { $tribes }.
ceremony-marooning-cancelled =
    ## The marooning is off
    A host has cancelled it, and nobody has a tribe yet.
ceremony-marooning-undone =
    ## ↩️ The marooning is undone
    { $host } has emptied the tribes again.
ceremony-too-late =
    # The swap came too late
    A new season began during it, so no castlist has changed.
ceremony-unplaced = ### Waiting to be placed
ceremony-gone = ### Out of the game since the draw
ceremony-unchanged-roles = ### Roles that were not changed
ceremony-member-left = - { $player } has left the server.
ceremony-skipped = - { $player } { $is_grant ->
   *[yes] did not get
    [no] still has
  } the role { $role }: a host skipped that step.
ceremony-by-search = -# The rules held, but not every outcome was equally likely.
ceremony-by-strength = -# The tribes were balanced by strength.
ceremony-by-host = -# The host chose these tribes.
ceremony-receipt = -# Receipt: { $receipt }
ceremony-cancelled =
    ## The swap is off
    A host has cancelled it, and the tribes are as they were.
ceremony-blocked =
    ## ⏸️ { swap-called.first } needs a host
    { $reason }
ceremony-blocked-elsewhere = Run { COMMAND("swap") } in the server to go on.
    .without = Use the buttons in the ceremony's channel to go on.
ceremony-undone =
    ## ↩️ { swap-called.first } is undone
    { $host } has brought the old tribes back.

## A host's controls

control-title =
    ## 🔀 { swap-called.first }
    Into { $tribes }, in { $channel }.
control-progress = { $revealed } of { $of } revealed.
control-running = { $is_cancelled ->
    [yes] Giving the roles back
   *[no] Under way
  }. Next step { $next }.
control-paused = Paused.
control-blocked = Blocked. { $reason }
control-pause = Pause
control-resume = Resume
control-skip-to-end = Skip to the end
control-skip-step = Skip this step
control-cancel = Cancel swap
control-cancel-question =
    ## Cancel { swap-called }?
    { $has_roles ->
       *[yes] Everyone gets back the roles they had, and the castlist stays as it is.
        [no] The castlist stays as it is.
      } The history will show that you cancelled it.
control-go-back = No, go back

undo-question =
    ## Undo { swap-called }?
    { $has_roles ->
       *[yes] The old tribes come back into play, their archive is withdrawn, and everyone gets back the roles they had.
        [no] The old tribes come back into play, and their archive is withdrawn.
      } Eliminations since then stand.
    -# A swap can be undone for { $window } after its ceremony. This one ended { $ended }.
undo-marooning-question =
    ## Undo the marooning?
    Everyone loses their tribe, and waits to be dealt again.
    -# It can be undone for { $window } after its ceremony, which ended { $ended }.
undo-confirm = Yes, undo it
undo-done = { $has_roles ->
   *[yes] ↩️ { swap-called.first } is undone, and the roles are being given back.
    [no] ↩️ { swap-called.first } is undone.
  }

placing-title = ## ✋ Place players
placing-roles = Each gains the tribe's role, and loses any other's.
placing-waiting = **Waiting:** { $players }
placing-tribe = Choose a tribe
placing-players = Choose who joins it

## Scheduled swaps

schedule-form = Schedule the swap: fill in one
schedule-time = At a time
schedule-time-help = From now, or a date with its timezone
schedule-time-example = { $wait }, or { $date }
schedule-episode = Or when this episode begins
schedule-episode-help = The episode's number
schedule-players = Or when this many players are left
schedule-players-help = That many, or fewer
schedule-not-a-number = Give a whole number, such as `5`.
schedule-nothing-given = Fill in one of the three fields.
schedule-too-much-given = Fill in only one of the three fields.
schedule-past = That was { $time }. Give a time to come.
schedule-not-a-time = Give a time from now, such as `2h 30m` or `3 days`, or a date with its timezone, such as `2027-03-01 20:00 EST` or `2027-03-01 20:00 UTC`.
schedule-fixed-cast = A scheduled swap takes whoever is in the game by then, so it cannot have fixed sizes or leave players out. Clear those under Rules.
schedule-needs-template = A scheduled swap takes its format and rules from a template. Under Rules, use **Save as template** first.
schedule-title = ## 🗓️ Scheduled swaps
schedule-empty = None. To add one, choose **Schedule** in a swap's preview.
schedule-plan = **Plan { $plan }**: into { $tribes }, { $when }.
schedule-when-held = waiting for a host
schedule-when-episode = when episode { $episode } begins
schedule-when-players = { $count ->
    [one] when { $count } player is left
   *[other] when { $count } players are left
  }
schedule-start = Start plan { $plan } now
schedule-drop = Drop plan { $plan }
schedule-held =
    ## 🗓️ A scheduled swap needs a host
    { $why }
schedule-overdue = It is { $late } late, so it did not start by itself.
# The reason was stored in English. Starting the plan gives it again, in the reader's language.
schedule-refused = { $reason }
schedule-doubtful = { $count ->
    [one] One player has lost their tribe's role and may be out, so it did not start by itself.
   *[other] { $count } players have lost their tribe's role and may be out, so it did not start by itself.
  }
schedule-doubts = Whoever the castlist has in the game will be dealt in. If someone is out, use { COMMAND("season vote-out") } first.
schedule-anyway = Start it anyway
schedule-held-elsewhere = To start or drop plan { $plan }, run { COMMAND("castlists") } in the server and choose **Scheduled swaps**.

## A captains' draft

draft-choose-captains =
    ## Captains' draft
    Choose a captain for each tribe, in this order: { $tribes }. The draft opens as soon as you have.
draft-usual-orders = A straight draft goes A, B, A, B. A snake goes A, B, B, A.
draft-straight = Captains of a straight draft
draft-snake = Captains of a snake draft
draft-title = ## Captains' draft
draft-turn = Pick { $pick } of { $of }: { $captain } chooses for **{ $tribe }**.
draft-complete = Every pick is made. The ceremony begins.
draft-pick = Pick a player
draft-more-players = More players
draft-cancel = Cancel draft
draft-cancel-question =
    ## Cancel the draft?
    The picks are dropped, and the history says who cancelled.
draft-cancelled = The draft is cancelled.
draft-opened =
    # Captains' draft
    { $captains }
draft-picked = ## { $tribe } picks { $player }
draft-open = Open the draft
draft-called-off =
    ## The draft is cancelled
    The tribes stay as they were.
draft-captains = Captains
draft-own-order = The picks go **{ $order }** and then start again. A is the first captain.
draft-timed = Each pick has **{ $limit }**, and is then drawn.
draft-ruled = A pick that would leave no way to obey the rules is not offered.
draft-terms = Order and time limit
draft-order = Order of picks
draft-order-help = A letter for each pick; A is the first captain. Leave it empty for straight or snake
draft-order-example = ABBABABA
draft-order-unreadable = Give a letter for each pick, such as `ABBA`. A is the first captain.
draft-limit = Time for each pick
draft-limit-help = A late pick is drawn. Leave it empty for no limit
draft-limit-example = 5m, or 12h
draft-limit-unreadable = Give a time from a second to 30 days with its unit, such as `90s`, `5m` or `12h`.
draft-deadline = -# It is drawn for them if they have not picked by the deadline: { $time }.
draft-withheld = { $count ->
    [one] One player cannot be picked now, because of the rules.
   *[other] { $count } players cannot be picked now, because of the rules.
  }
draft-drawn = ## ⏰ Time is up: { $tribe } draws { $player }
draft-withdraw = Withdraw a player
draft-withdraw-question =
    ## Withdraw { $player } from the draft?
    They get no tribe from it, and cannot be put back. A tribe that loses a player picks again, and a captain's first pick takes over from them.
draft-withdraw-yes = Yes, withdraw them
draft-withdraw-done = ✅ { $player } is withdrawn.
draft-given-up = These rules can no longer hold, and are given up:
    { $rules }
draft-withdrawn = ## { $player } is out of the draft
draft-new-captain = { $captain } is now the captain of **{ $tribe }**.

## A verifiable draw

verifiable-sources =
    ## 🔏 A draw that players can check
    The bot posts a hash of the players, tribes and rules now, draws from randomness that comes later, and posts a receipt after the last reveal. The receipt shows every rule, and giving the draw up stays on record.
    - **drand** is a public beacon, and takes a minute.
    - **Contributors** each type a line. Whoever runs the bot could help the last one steer.
    - **Sealed contributors** each give a hash first, so one honest person is enough.
verifiable-contributors = Contributors
verifiable-sealed-contributors = Sealed contributors
verifiable-use-drand = Use drand
verifiable-title =
    ## 🔏 { swap-called.first }
    Commitment: `{ $hash }`
verifiable-published = Its receipt is posted.
verifiable-was-cancelled = It was cancelled.
verifiable-fixed = The result is fixed. Its receipt follows the last reveal.
verifiable-awaits-round = Waiting for round { $round } of drand's quicknet, due { $time }.
verifiable-awaits-seals = Waiting for a seal from { $players }.
verifiable-awaits-texts = Waiting for a text from { $players }.
verifiable-how-to-seal =
    Think of a text that nobody could guess, and keep it. On your own device, take the SHA-256 of this line with your text at its end:
    { $line }
verifiable-seal-a-text = Seal a text
verifiable-give-seal = Give my seal
verifiable-seal-form = Seal your text
verifiable-seal-label = Your seal
verifiable-seal-help = The SHA-256 hash, not the text itself
verifiable-give-text = Give my text
verifiable-text-form = Add to the draw
verifiable-text-label = Your text
verifiable-text-help = Something nobody could guess. Everyone will see it.
verifiable-cancel = Cancel draw
verifiable-cancel-question =
    ## Cancel the draw?
    The players are told, and it stays in the history.
verifiable-committed =
    # 🔏 { swap-called.first } is committed
    This hash fixes its players, tribes and rules before its randomness exists:
    `{ $hash }`
verifiable-sealed = { $player } sealed `{ $seal }`
verifiable-contributed = { $player } gave: { $text }
verifiable-cancelled =
    ## { swap-called.first } is cancelled
    { $why } Its commitment was `{ $hash }`.
verifiable-given-up = { $host } gave it up.
verifiable-impossible = It could not be carried out.
verifiable-receipt =
    ## 🔏 Receipt of { swap-called }
    Anyone can repeat the draw from this file. It has to match the reveals, and the commitment that was posted before them:
    `{ $hash }`
verifiable-receipt-page = To check it in a browser: { $address }
verifiable-repost = Post it again
verifiable-reposted = The receipt is posted.
