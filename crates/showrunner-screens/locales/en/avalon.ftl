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
avalon-guide = Explain roles
avalon-guide-title = ## The roles and options in play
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
avalon-about-oberon-standard = Evil. Unknown to evil
avalon-about-oberon-chaos = Evil. Unknown to everyone
avalon-about-lunatic = Evil. Must fail. 7+ players
avalon-about-brute = Evil. Cannot fail quests 4 and 5. 7+ players
avalon-one-oberon = Choose one Oberon, not both.
avalon-about-servant = Good. Knows nobody
avalon-about-assassin = Evil. After three successes, has one try at stealing the win
avalon-about-minion = Evil. Knows the other evil players
avalon-menu-good = More good roles
avalon-menu-evil = More evil roles
avalon-about-tristan = Good. Knows Isolde. The assassin wins by naming them both
avalon-about-isolde = Good. Knows Tristan. The assassin wins by naming them both
avalon-about-mordred-assassin = Evil. Replaces the Assassin, and is hidden from Merlin
avalon-about-hitberon = Evil. Sees nobody, but the other evil players know who he is
avalon-about-melron = Good. Is told that he is Merlin, and sees players at random
avalon-about-moregano = Good. Is told that she is Morgana. Her Fail counts as Success. Needs Morgana
avalon-about-merlin-pure = Good. Replaces Merlin, and learns the role of each evil player he sees
avalon-about-good-lancelot = Good. From quest 3, a loyalty card may turn him evil
avalon-about-evil-lancelot = Evil. Must fail. From quest 3, a loyalty card may turn him good
avalon-about-guinevere = Good. Sees both Lancelots, not their sides. The assassin wins by naming her
avalon-about-troublemaker = Good. Shows as evil to a Lady, the Ref, the Sire and the Cleric
avalon-about-trickster = Evil. Shows as good to a Lady, the Ref, the Sire and the Cleric
avalon-about-cleric = Good. Learns the side of quest 1's leader. The assassin wins by naming him and one more role
avalon-about-revealer = Evil. Is shown to everyone when a second quest fails
avalon-pair-tristan = Tristan and Isolde
avalon-pair-good-lancelot = The two Lancelots
avalon-about-pair-tristan = Good. They know each other. The assassin wins by naming them both
avalon-about-pair-good-lancelot = One good, one evil. From quest 3, a loyalty card may switch their sides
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
avalon-about-token-lady-of-the-lake = After quests 2, 3 and 4, one player learns another's side
avalon-rule-ring = Evil Ring
avalon-about-rule-ring = Each evil player sees only one other
avalon-rule-fifth = Fifth proposal passes
avalon-about-rule-fifth = A quest's fifth team goes without a vote
avalon-menu-cards = Cards and the quiz
avalon-about-token-lady-of-the-sea = In place of the Lady of the Lake: she also shows an evil player's role
avalon-about-token-ref-of-the-rain = After each failed quest, one player learns another's side
avalon-about-token-sire-of-the-sea = After quests 2, 3 and 4, one player shows their own side to another
avalon-rule-excalibur = Excalibur
avalon-about-rule-excalibur = On each quest, one member may turn over a teammate's card
avalon-rule-quiz = Merlin quiz
avalon-about-rule-quiz = Before the roles are shown, everyone guesses who Merlin is
avalon-menu-sets = Ready-made sets for this many players
avalon-set-basic = Basic
avalon-about-set-basic = Merlin and the Assassin, for a first game
avalon-set-classic = Classic
avalon-about-set-classic = Percival and Morgana. Larger tables add the Lady and Mordred
avalon-set-split-intel = Half-truths
avalon-about-set-split-intel = The classic set, with Split Intel and the Merlin quiz
avalon-set-lovers = Lovers
avalon-about-set-lovers = Tristan and Isolde against the Mordred-Assassin
avalon-set-delusions = Delusions
avalon-about-set-delusions = Melron and Moregano: neither Merlin nor Morgana can be sure
avalon-set-lancelots = Lancelots
avalon-about-set-lancelots = The Lancelots, Guinevere and Excalibur. 7+ players
avalon-set-inquisition = Inquisition
avalon-about-set-inquisition = The Cleric and the Lady of the Sea, and two roles that fool them. 7+ players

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
avalon-striker-duty = 🗡️ If three quests succeed, you get one try at one target: { $targets }.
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
avalon-sees-lover =
    {""}**Your beloved, who is good**
    { $player }
avalon-sees-lancelots =
    {""}**The two Lancelots, in seating order**
    { $players }
avalon-sees-empty-group = Nobody
avalon-unseen = Evil players not shown to you: { $count }
avalon-finding = { $side ->
    [good] 🔮 The Lady of the Lake shows that { $target } is **good**.
   *[evil] 🔮 The Lady of the Lake shows that { $target } is **evil**.
  }
avalon-check = { $side ->
    [good] { $source }: { $target } shows as **good**.
   *[evil] { $source }: { $target } shows as **evil**.
  }
avalon-check-role = { $source }: { $target } shows as **evil**, with the role **{ $role }**.
avalon-nothing-learned = 🕯️ The first quest is over, and the Cleric has had his turn. It showed you nothing.
avalon-turned = { $failed ->
    [yes] ⚔️ On quest { $quest }, Excalibur turned over the card of { $player }. It was **Fail**.
   *[no] ⚔️ On quest { $quest }, Excalibur turned over the card of { $player }. It was **Success**.
  }
avalon-after-switch = -# The Lancelots have switched, so everyone is sent their role again. Lists stay as they were dealt.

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
avalon-past-turned = ⚔️ turned over the card of { $player }
avalon-past-loyalty = 🔄 Loyalty cards turned up: { $cards }. Switches among them: { $switches }.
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
avalon-inspected-sea = 🌊 { $holder } looks at { $target }, who takes the Lady of the Sea.
avalon-inspected-ref = 🌧️ { $holder } learns the side of { $target }, who takes the Ref of the Rain.
avalon-inspected-sire = 🔱 { $target } learns the side of { $holder }, and takes the Sire of the Sea.
avalon-struck = 🗡️ { $assassin } is the assassin, and names { $players } as { $target }.
avalon-unmasked = 🗡️ The assassin says that the role of { $player } is { $role }.
avalon-cards-are-in = The cards are in.
avalon-struck-in-secret = 🗡️ The assassin has made a choice, which stays secret until the quiz closes.
avalon-role-shown = 👁️ Everyone now knows the role of { $player }: **{ $role }**.
avalon-loyalty-blank = 🔄 The loyalty card is blank. The Lancelots keep their sides.
avalon-loyalty-switch = 🔄 **The Lancelots switch sides.**
avalon-excalibur-given = ⚔️ { $holder } is given Excalibur.
avalon-excalibur-used = ⚔️ { $holder } turns over the card of { $target }.
avalon-excalibur-unused = ⚔️ { $holder } does not use Excalibur.
avalon-quiz-closed = The quiz is closed.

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
avalon-ask-token = **{ $token }:** { $holder }, choose a player.
avalon-use-token = Choose a player
avalon-ask-give = **Excalibur:** { $leader }, give it to one of { $players }.
avalon-give = Give Excalibur
avalon-ask-turn = **Excalibur:** { $holder }, turn over a teammate's card, or pass.
avalon-turn = Turn a card
avalon-pass = Pass
avalon-ask-strike = **Three quests have succeeded.** Assassin, find one target: { $targets }.
avalon-make-attempt = Choose a target
avalon-ask-unmask = **After the Cleric, one more.** Assassin, find a player with one of these roles: { $roles }.
avalon-name-role = Name a role
avalon-ask-quiz = **The game is decided. Who is Merlin?** Everyone guesses once. The roles are shown at most { $seconds } seconds after the quiz began.
avalon-guess = Guess
avalon-skip = Skip
avalon-my-role = My role

## A player's move.

avalon-choose-players = { $count ->
    [one] Choose { $count } player for the quest.
   *[other] Choose { $count } players for the quest.
  }
avalon-choose-to-see = Whose side will you learn?
avalon-choose-merlin = Who is Merlin?
avalon-choose-to-show = Who will learn your side?
avalon-choose-holder = Who will hold Excalibur?
avalon-choose-card = Whose card will you turn over?
avalon-choose-target = You get one attempt. Answer one of these.
avalon-pick-merlin = Who is Merlin?
avalon-pick-lovers = Which two are Tristan and Isolde?
avalon-pick-guinevere = Who is Guinevere?
avalon-pick-cleric = Who is the Cleric? You must then name one more role
avalon-choose-role = Name one more good player with their role. Answer one of these.
avalon-pick-role = Who has the role { $role }?
avalon-players = Players
avalon-name-unknown = (name unknown)
avalon-strike-question = Name { $target } as Merlin? That ends the game.
avalon-attempt-question = Name { $players } as { $target }? You get no other attempt.
avalon-unmask-question = Say that the role of { $player } is { $role }? That ends the game.
avalon-strike = Strike
avalon-you-approved = You voted to approve.
avalon-you-rejected = You voted to reject.
avalon-you-played-success = You played Success.
avalon-you-played-fail = You played Fail.
avalon-you-proposed = Your team is proposed.
avalon-you-chose = Your choice is made.
avalon-you-guessed = You guessed { $player }.
avalon-you-skipped = You skipped the quiz.

## The end.

avalon-won-three-successes = ## Good wins: three quests succeeded
avalon-won-three-fails = ## Evil wins: three quests failed
avalon-won-merlin-assassinated = ## Evil wins: the assassin found Merlin
avalon-won-five-rejections = ## Evil wins: five teams in a row were rejected
avalon-won-lovers-assassinated = ## Evil wins: the assassin found Tristan and Isolde
avalon-won-guinevere-assassinated = ## Evil wins: the assassin found Guinevere
avalon-won-cleric-assassinated = ## Evil wins: the assassin found the Cleric and one more role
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
avalon-was-striker = 🗡️ Had the assassin's duty
avalon-was-named-for = 💀 Named in the attempt on { $target }
avalon-was-named-as = 💀 Named as { $role }
avalon-lancelots-switched = 🔄 Each Lancelot ended on the side that the other began on.
avalon-false-list = 🌀 The false list of { $player }: { $players }
avalon-false-groups = 🌀 The false groups of { $player }. Certain: { $certain }. Mixed: { $mixed }
avalon-cards =
    ### Cards played
    { $quests }
avalon-quest-cards = Quest { $quest }: { $cards }
avalon-quiz-result =
    ### Who is Merlin?
    { $tally }
    -# Skipped: { $skips }. No answer: { $unanswered }.
avalon-quiz-votes = { $votes ->
    [one] { $player }: { $votes } vote
   *[other] { $player }: { $votes } votes
  }
avalon-quiz-most-named = 🏆 Most votes
avalon-quiz-merlin = 🧙 The real Merlin
