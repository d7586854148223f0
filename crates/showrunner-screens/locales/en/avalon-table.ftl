### Avalon: who is at the table, its timers, and its records.

command-avalon-pause = pause
    .description = Stop the game's timers and reminders
command-avalon-resume = resume
    .description = Start the game's timers again
command-avalon-substitute = substitute
    .description = Offer to take a player's seat in this game
command-avalon-end = end
    .description = Vote to end the game with no winner
command-avalon-rematch = rematch
    .description = Open a lobby with the last game's players and options
command-avalon-records = records
    .description = See games and wins, and how Merlin fares on this server
command-avalon-records-player = player
    .description = Whose results to show, if not your own

## The lobby.

avalon-remove = Remove a player
avalon-choose-to-remove = **Whom will the host take out of the lobby?**
avalon-removed = { $player } was taken out of the Avalon lobby.
avalon-left-guild = { $player } has left the server, and is out of the Avalon lobby.
avalon-too-few-remain = ⛔ The game cannot start without those who have left the server.
avalon-new-host = { $host } now hosts this game of Avalon.
avalon-closed-idle = Nobody was using the Avalon lobby, so it has closed. Open another with { COMMAND("avalon open") }.

## The page of timers.

avalon-timers = Timers
avalon-timers-title =
    ## Avalon's timers
    When a step's time is up, a move is made for whoever has not answered. Any player can pause the timers.
avalon-lobby-limit = -# The lobby closes after { $limit } without a change.
avalon-summary-timers = **Timers:** { $limits }
avalon-timer-off = Off
avalon-menu-pace = Pace
avalon-pace-untimed = No timers
avalon-about-pace-untimed = The game waits for as long as it takes
avalon-pace-live = Live
avalon-about-pace-live = A few minutes for each step
avalon-pace-relaxed = Relaxed
avalon-about-pace-relaxed = An hour for each step
avalon-pace-post = Play-by-post
avalon-about-pace-post = A day for each step, and two for the assassin
avalon-step-proposal = Proposal
avalon-about-step-proposal = a late team is drawn at random
avalon-step-vote = Vote
avalon-about-step-vote = a missing vote approves
avalon-step-quest = Quest
avalon-about-step-quest = a missing card is Success, unless its role must fail
avalon-step-check = Lady and other cards
avalon-about-step-check = a late choice is drawn at random, and Excalibur is not used
avalon-step-assassination = Assassination
avalon-about-step-assassination = a late choice is drawn at random
avalon-step-quiz = Merlin quiz
avalon-about-step-quiz = it lasts one minute if this is off
avalon-menu-reminder = First reminder (at half time if the step has a timer)

## Time, during a game.

avalon-deadline = -# ⏱️ Time runs out { $time }.
avalon-ask-timed-quiz = **The game is decided. Who is Merlin?** Everyone guesses once, and then the roles are shown.
avalon-waiting-team = Waiting for cards from the team: { $players }.
avalon-remind-all = Waiting for the assassin, who is one of { $players }.
avalon-ways-on = -# Has someone gone? A newcomer can take their seat with { COMMAND("avalon substitute") }. The players can stop with { COMMAND("avalon end") }.
    .without = -# The game goes on once everyone has answered.
avalon-late-proposal = ⏰ Time is up for { $players }, so the choice is drawn at random.
avalon-late-vote = ⏰ Time is up for { $players }. A missing vote approves.
avalon-late-quest = ⏰ Time is up. A missing card is Success, unless its role must fail.
avalon-late-check = ⏰ Time is up for { $players }, so the move is made for them.
avalon-late-assassination = ⏰ Time is up, so the assassin's choice is drawn at random.
avalon-pause = Pause timers
avalon-resume = Resume timers
avalon-paused = ⏸️ { $player } has paused the timers and reminders. Moves still count.
avalon-is-paused = ⏸️ The timers and reminders are paused.
avalon-resumed = ▶️ { $player } has started the timers again.
avalon-restarted = ▶️ This game's messages were held up, so the step gets its whole time again.
avalon-you-paused = The timers are paused.
avalon-you-resumed = The timers are running.
avalon-closed-abandoned = Nobody was playing this game of Avalon any more, so it has ended with no winner.

## Substitutes.

avalon-how-to-substitute = You already have a seat. To hand one over, have the newcomer use { COMMAND("avalon substitute") }, and then agree to their offer.
avalon-choose-seat = **Whose seat would you take?** You learn its role once that player agrees, or most of the others do.
avalon-you-offered = Your offer is posted. If it is accepted, you are sent the seat's role.
avalon-seat-offered = { $needed ->
    [one] { $substitute } offers to take the seat of { $holder }, with its role. That happens if its holder agrees, or { $needed } other player does.
   *[other] { $substitute } offers to take the seat of { $holder }, with its role. That happens if its holder agrees, or { $needed } other players do.
  }
avalon-agree = Agree
avalon-refuse = Refuse
avalon-you-answered-offer = { $missing ->
    [0] The seat has changed hands.
    [one] Your answer is noted. { $missing } more player has to agree.
   *[other] Your answer is noted. { $missing } more players have to agree.
  }
avalon-you-closed-offer = The offer is closed.
avalon-offer-closed = The offer of { $substitute } is closed, and { $holder } keeps their seat.
avalon-substituted =
    🪑 { $substitute } takes the seat of { $replaced }, with its role and its past moves.
    -# What you knew of that seat still holds. My role shows it under the new name.

## Ending by vote, and the rematch.

avalon-end-question = End this game with no winner? It takes a majority of the players. The roles are shown if most of that majority asks for it.
avalon-end-shown = End and show roles
avalon-end-hidden = End and hide roles
avalon-play-on = Play on
avalon-voted-shown = 🏳️ { $player } votes to end the game and show the roles.
avalon-voted-hidden = 🏳️ { $player } votes to end the game and keep the roles hidden.
avalon-voted-play-on = { $player } wants to play on after all.
avalon-end-count = Votes to end it: { $votes } of the { $needed } needed.
avalon-you-voted-on-ending = { $missing ->
    [0] The game is ended.
    [one] Your vote is noted. Ending the game takes { $missing } more vote before the next quest is over.
   *[other] Your vote is noted. Ending the game takes { $missing } more votes before the next quest is over.
  }
avalon-closed-by-vote = The players have ended this game of Avalon with no winner. The roles stay hidden.
avalon-ended-by-vote =
    ## The players have ended the game
    Nobody wins. These are the roles as they were dealt.
avalon-rematch = Rematch
avalon-rematch-opened = The rematch's lobby is open, and you host it.

## Records. $won is the message avalon-records-won.

avalon-records-title = ## Avalon results of { $player }
avalon-records-none = No finished games yet.
avalon-records-won = won { $wins } of { $games } ({ $percent }%)
avalon-records-all = **In all:** { $won }
avalon-records-side = { $good ->
    [yes] **As good:** { $won }
   *[no] **As evil:** { $won }
  }
avalon-records-guild =
    ### On this server
    Good { $won }.
avalon-records-merlin = - **{ $mode }:** Merlin { $won }. Attempts on him: { $hunted }. Found: { $found }.
