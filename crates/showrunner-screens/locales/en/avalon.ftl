### Avalon. The names of its roles are in avalon-errors.ftl.

## The command.

command-avalon = avalon
    .description = Play Avalon in this channel
command-avalon-open = open
    .description = Open a lobby for 5 to 10 players
command-avalon-status = status
    .description = See the game, and whom it is waiting for
command-avalon-role = role
    .description = See your role, in private
command-avalon-cancel = cancel
    .description = Call off the lobby or game

## The lobby.

avalon-opened = Your lobby is open. Choose the roles there.
avalon-no-game = This channel has no game. Start one with { COMMAND("avalon open") }.
avalon-only-host = Only { $host }, or one of the server's hosts, can do that.
avalon-lobby-title =
    ## Avalon
    Hosted by { $host }
avalon-lobby-players = **Players ({ $count }/{ $most }):** { $players }
# The roles for a table of $fewest follow it.
avalon-lobby-waiting = Waiting for { $missing } more. With { $fewest }:
avalon-lobby-started = This lobby's game has started.
avalon-join = Join
avalon-leave = Leave
avalon-start = Start
avalon-call-off-question = Call off this game for everyone? The roles stay hidden.
avalon-call-off = Call it off
avalon-called-off = The game is called off.
avalon-called-off-notice = This game of Avalon was called off.
avalon-was-called-off = This game was called off. Start another with { COMMAND("avalon open") }.

## The lobby's options. An avalon-about-… message is the line under an option, of at most 100 characters.

avalon-summary-roles = **Roles:** { $roles }
avalon-summary-options = **With:** { $options }
avalon-menu-roles = Special roles
avalon-about-merlin = Good. Sees evil, and must stay hidden
avalon-about-percival = Good. Sees Merlin and Morgana
avalon-about-morgana = Evil. Poses as Merlin
avalon-about-mordred = Evil. Hidden from Merlin
avalon-about-oberon = Evil. Unknown to evil
avalon-about-chaos = Evil. Unknown to everyone
avalon-about-lunatic = Evil. Must fail. 7+ players
avalon-about-brute = Evil. Cannot fail quests 4 and 5. 7+ players
avalon-one-oberon = Choose one Oberon, not both.
avalon-menu-intel = Merlin's intel
avalon-intel-standard = Standard
avalon-about-intel-standard = Merlin sees one list of evil players
avalon-intel-decoy = Decoy
avalon-about-intel-decoy = One good player joins Merlin's list
avalon-intel-split = Split Intel
avalon-about-intel-split = Certain evil, and a pair of whom one is evil
avalon-intel-oberon = Oberon Split Intel
avalon-about-intel-oberon = Oberon is the pair's evil half
avalon-menu-rules = House rules
avalon-rule-lady = Lady of the Lake
avalon-about-lady = After quests 2, 3 and 4, one player learns another's side
avalon-rule-ring = Evil Ring
avalon-about-ring = Each evil player sees only one other
avalon-rule-fifth = Fifth proposal passes
avalon-about-fifth = A quest's fifth team goes without a vote

## A player's role. $side is good or evil.

avalon-role-undelivered = { $who }, your role could not be sent to you. See it in private with { COMMAND("avalon role") }.
avalon-your-role =
    ## Your role: { $role }
    { $side ->
        [good] You are **good** in { $channel }.
       *[evil] You are **evil** in { $channel }.
      }
avalon-lunatic-duty = You must fail every quest that you go on.
avalon-brute-duty = You cannot fail quest 4 or 5.
avalon-assassin-duty = 🗡️ If three quests succeed, you get one try at naming Merlin.
avalon-sees-nobody = You know nobody's side but your own.
avalon-sees-evil =
    {""}**These players are evil**
    { $players }
avalon-sees-decoy =
    {""}**One of these is good, and any others are evil**
    { $players }
avalon-sees-split =
    {""}**🎯 Certain Evil - These players are definitely evil**
    { $certain }
    {""}**❓ Mixed Intel - One is evil, one is good**
    { $mixed }
avalon-sees-merlin =
    {""}**Merlin or Morgana, in seating order**
    { $players }
avalon-sees-teammates =
    {""}**The evil players known to you**
    { $players }
avalon-sees-next =
    {""}**The next evil player in the ring**
    { $player }
avalon-sees-empty-group = Nobody
avalon-unseen = Evil players not shown to you: { $count }
avalon-finding = { $side ->
    [good] 🔮 The Lady of the Lake shows that { $target } is **good**.
   *[evil] 🔮 The Lady of the Lake shows that { $target } is **evil**.
  }

## The board.

avalon-title = ## Avalon
avalon-begins = ## Avalon begins
avalon-nobody = nobody
avalon-waiting = Waiting for { $players }.
avalon-track-quest = { $fails ->
    [1] { $mark } { $size }
   *[other] { $mark } { $size } (needs { $fails } fails)
  }
avalon-rejections = Teams rejected in a row: { $count }
avalon-past-quest = Quest { $quest }: { $team } (fail cards: { $fails })
avalon-past-look = 🔮 { $holder } saw { $target }
avalon-proposed = { $leader } proposes { $team }.
avalon-passed-unvoted = It is the fifth proposal, and goes without a vote.
avalon-ballot =
    { $approved ->
        [yes] **The team is approved.**
       *[no] **The team is rejected.**
      }
    👍 { $ayes }
    👎 { $noes }
avalon-quest-ended = { $succeeded ->
    [yes] **Quest { $quest } succeeds.** Fail cards: { $fails }
   *[no] **Quest { $quest } fails.** Fail cards: { $fails }
  }
avalon-inspected = 🔮 { $holder } learns the side of { $target }, who takes the Lady.
avalon-assassinated = 🗡️ { $assassin } is the assassin, and names { $target } as Merlin.

## Each step's question, and its buttons.

avalon-ask-proposal = **Quest { $quest }:** { $leader }, propose a team of { $size }.
avalon-choose-team = Choose team
avalon-ask-vote =
    {""}**Vote** on sending { $team }.
    -# To vote: { $voters }
avalon-approve = Approve
avalon-reject = Reject
avalon-ask-quest = **Quest { $quest }:** { $team }, play a card. Nobody sees which.
avalon-success = Success
avalon-fail = Fail
avalon-ask-lady = **The Lady of the Lake:** { $holder }, choose a player.
avalon-use-lady = Use the Lady
avalon-ask-assassin = **Three quests have succeeded.** Assassin, find Merlin.
avalon-name-merlin = Name Merlin
avalon-my-role = My role

## A player's move.

avalon-choose-players = { $count ->
    [one] Choose { $count } player for the quest.
   *[other] Choose { $count } players for the quest.
  }
avalon-choose-to-see = Whose side will you learn?
avalon-choose-merlin = Who is Merlin?
avalon-players = Players
avalon-name-unknown = (name unknown)
avalon-strike-question = Name { $target } as Merlin? That ends the game.
avalon-strike = Strike
avalon-you-approved = You voted to approve.
avalon-you-rejected = You voted to reject.
avalon-you-played-success = You played Success.
avalon-you-played-fail = You played Fail.
avalon-you-proposed = Your team is proposed.
avalon-you-chose = Your choice is made.

## The end.

avalon-won-three-successes = ## Good wins: three quests succeeded
avalon-won-three-fails = ## Evil wins: three quests failed
avalon-won-merlin-assassinated = ## Evil wins: the assassin found Merlin
avalon-won-five-rejections = ## Evil wins: five teams in a row were rejected
avalon-good-side =
    ### Good
    { $players }
avalon-evil-side =
    ### Evil
    { $players }
avalon-ring = **Evil Ring:** { $ring }
avalon-was-assassin = 🗡️ Had to find Merlin
avalon-was-named = 💀 Named as Merlin
avalon-was-certain = 🎯 Certain Evil
avalon-was-mixed = 🔀 Mixed Group
avalon-was-decoy = 🃏 Decoy
