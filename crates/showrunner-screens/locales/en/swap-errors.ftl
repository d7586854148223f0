### What a swap can refuse, and the rules that it names.

## What a swap is at. Each follows "swap 3 is still".

activity-draft = being drafted
activity-commitment = waiting for its randomness
activity-ceremony = in its ceremony

## A draw's rules, and what they force. Each is a clause, to stand in a list or between quotes.

rule-spread = { $slack ->
    [0] spread "{ $category }" evenly
   *[other] spread "{ $category }" evenly, give or take { $slack }
  }
rule-bounds = give each tribe { $min } to { $max } players whose "{ $category }" is "{ $value }"
rule-nobody-alone = give everyone a tribemate with the same "{ $category }"
rule-apart = keep { $players } apart
rule-together = keep { $players } together
rule-pin = put { $player } on { $tribe }
rule-mean-gap = keep the tribes' mean strengths within { $gap }
rule-spread-extremes = give each tribe { $each } of the strongest players and { $each } of the weakest
forced-on = { $player } always goes to { $tribe }
forced-not-on = { $player } never goes to { $tribe }
forced-left-over = { $player } is always left over
forced-together = { $player } and { $other } are always together
forced-apart = { $player } and { $other } are never together
sizing-even = { $tribes ->
    [one] { $tribes } tribe of { $size }
   *[other] { $tribes } tribes of { $size }
  }
sizing-uneven = { $tribes ->
    [one] { $tribes } tribe of { $larger } and { $others } of { $size }
   *[other] { $tribes } tribes of { $larger } and { $others } of { $size }
  }

## Errors that list rules or problems, one a line.

error-setup =
    The setup has { $count } problems:
    { $problems }
# $minimal is yes if dropping any one of the rules would do.
error-draw-impossible =
    { $count ->
        [one] Tribes of these sizes cannot obey this rule; remove it or change the sizes:
       *[other] { $minimal ->
            [yes] Tribes of these sizes cannot obey all of these rules; remove one or change the sizes:
           *[no] Tribes of these sizes cannot obey all of these rules; remove some or change the sizes:
        }
    }
    { $rules }.

## A seal that was typed.

error-digest = A SHA-256 hash is 64 of the characters 0-9 and a-f; copy it again.

## Starting and running a swap.

error-swap-busy = { swap-called.first } is still { $activity }; wait for it to end, or cancel it.
error-swap-roles-pending = { $count ->
    [one] { $count } earlier role change is still to be made; wait, or retry or skip a blocked one.
   *[other] { $count } earlier role changes are still to be made; wait, or retry or skip a blocked one.
  }
error-swap-stale = { swap-called.first } has already been started; preview again to start another.
error-swap-already-marooned = The players have had tribes this season, so it is too late for a marooning; swap instead.
error-swap-doubtful = The roles and the castlist disagree about { $players }; preview again, and deal them in or leave them out.
error-swap-unknown-ceremony = There is no ceremony of { swap-called }; it may have been pruned.
error-swap-no-channel = The planned swap has no channel; plan it again with one.
error-swap-unplannable-cast = A planned swap takes whoever is in the game by then; drop its sizes and leave nobody out.
error-swap-unplannable-rules = A planned swap takes its format and rules from a template; save them as one first.
error-swap-still-split = The tribes are split into temporary groups; end the split first.
error-swap-group-in-play = Tribe { $tribe } is in play, so it cannot be a temporary group; choose another role.
error-swap-unknown-template = No template called "{ $name }" has been saved; choose one from the list.
error-swap-too-many-templates = A server can save { $limit } templates; delete one first.
error-swap-not-draftable = In a draft the captains decide, so it takes no sizes or other format; remove them.
error-swap-captain-count = { $tribes ->
    [one] { $tribes } tribe needs { $tribes } captain, not { $captains }; choose one.
   *[other] { $tribes } tribes need { $tribes } captains, not { $captains }; choose one for each.
  }
error-swap-unknown-draft = { swap-called.first } has no open draft; it may be complete or cancelled.
error-swap-season-ended = The season has ended since { swap-called } was started; cancel it.
error-swap-no-beacon = This bot cannot fetch drand rounds; use contributions, or give it a beacon.
error-swap-unknown-commitment = { swap-called.first } is not a verifiable draw, so it has no commitment.
error-swap-commitment-closed = The verifiable draw of { swap-called } is already drawn or cancelled.

## Drawing.

error-draw-out-of-work = The work limit ran out before an answer; loosen or remove a rule, or raise the limit.
error-draw-no-strengths = Balancing needs a strength for every player; add them to the setup.
error-draw-gap-not-reached = The closest that the tribes' mean strengths came is { $least }; widen the gap to that, or raise the work limit.
error-draw-least-gap = The least gap that was found is { $gap }.

## A ceremony's controls.

error-ceremony-stale = Step { $step } has already been dealt with; look at the ceremony again.
error-ceremony-not-blocked = No step is blocked, so there is nothing to retry or skip.
error-ceremony-apply-required = Applying the swap cannot be skipped; retry it, or cancel the ceremony.
error-ceremony-already-applied = The swap is already applied, so it cannot be cancelled; undo it instead.
error-ceremony-already-cancelled = The ceremony is already cancelled.
error-ceremony-over = The ceremony is over.
error-ceremony-foreign-progress = The saved progress does not fit this ceremony; load both from the same record.

## A captain's pick.

error-pick-complete = The draft is complete, so there is nobody left to pick.
error-pick-stale = That was for pick { $answered }, and the draft is at pick { $current }; look at it again.
error-pick-out-of-turn = It is { $player }'s turn to pick; wait for yours.
error-pick-unavailable = Player { $player } is not there to be picked; choose somebody else.
error-pick-no-valid-ending = Picking { $player } now would leave no way to obey the rules; choose somebody else.
error-withdraw-complete = The draft is complete, so nobody can be withdrawn from it.
error-withdraw-unknown-player = Player { $player } is not in the draft; they may have been withdrawn already.
error-withdraw-lone-captain = Captain { $player } has nobody to take over; make a pick for them first, or cancel the draft.

## Committing to a verifiable draw.

error-commitment-not-a-draw = Only a format that draws can be verified, not a balanced swap or moves that were named.
error-commitment-ambiguous-ids = Two players or two tribes print the same id; a receipt could not tell them apart.
error-commitment-long-label = The label of a draw has at most { $limit } characters; shorten it.
error-commitment-invalid-contributors = Name 1 to { $limit } contributors, each of them once.
error-commitment-past-round = Drand round { $round } is already public; choose one in the future.
error-commitment-drand-disabled = This build cannot check drand's signatures; switch the `drand` feature on.

## A verifiable draw's randomness.

error-randomness-not-awaited = The draw is not waiting for that; look at what it needs now.
error-randomness-not-a-contributor = { $player } is not one of this draw's contributors.
error-randomness-already-given = { $player } has already given theirs, and it cannot be changed.
error-randomness-invalid-text = A contribution is one line of 1 to { $limit } characters.
error-randomness-broken-seal = That text does not match the seal that { $player } gave; send exactly what was sealed.
error-randomness-forged-round = That is not the signature of drand round { $round }; fetch it again, from another relay.
error-randomness-drand-disabled = This build cannot check drand's signatures; switch the `drand` feature on.

## What is wrong with a swap's setup. $rule is one of the rule-… messages. Each is a clause, to stand in a list; alone, it is given a capital and a full stop.

error-setup-no-players = there are no players; add at least one
error-setup-no-tribes = there are no tribes to go to; add at least one
error-setup-too-many-players = { $count } players is too many; the limit is { $limit }
error-setup-too-many-tribes = { $count } tribes is too many; the limit is { $limit }
error-setup-too-many-categories = { $count } categories is too many; the limit is { $limit }
error-setup-too-many-rules = { $count } rules, counting one for each player named, is too many; the limit is { $limit }
error-setup-more-tribes-than-players = { $players ->
    [one] { $players } player cannot fill { $tribes } tribes; use fewer tribes
   *[other] { $players } players cannot fill { $tribes } tribes; use fewer tribes
  }
error-setup-repeated-player = player { $player } is listed more than once; list each player once
error-setup-repeated-tribe = tribe { $tribe } is listed more than once; list each tribe once
error-setup-unknown-player = player { $player } is named but is not taking part; add them or remove the mention
error-setup-unknown-tribe = tribe { $tribe } is named but is not a destination; add it or remove the mention
error-setup-unknown-category = a rule names the category "{ $category }", which no player has; check its spelling
error-setup-unknown-value = a rule names "{ $value }", which is nobody's "{ $category }"; check its spelling
error-setup-missing-value = player { $player } has no "{ $category }", which a rule needs; give them one
error-setup-ambiguous-value = player { $player } has more than one "{ $category }"; keep one
error-setup-reversed-bounds = the rule "{ $rule }" has its bounds the wrong way round; put the smaller first
error-setup-invalid-group = the rule "{ $rule }" needs two or more players, each named once
error-setup-empty-tribe = tribe { $tribe } has a size of 0; give it a seat or remove it
error-setup-ambiguous-size = tribe { $tribe } has more than one size; keep one
error-setup-sizes-do-not-add-up = the sizes come to { $seats ->
    [one] { $seats } seat
   *[other] { $seats } seats
  } for { $players ->
    [one] { $players } player
   *[other] { $players } players
  }; make them add up
error-setup-no-strengths = balancing needs a strength for every player, and nobody has one; give them, or use another format
error-setup-missing-strength = player { $player } has no strength; give them one, as the others have
error-setup-ambiguous-strength = player { $player } has more than one strength; keep one
error-setup-strength-not-finite = the strength of player { $player } is not a finite number; correct it
error-setup-rule-needs-strengths = the rule "{ $rule }" needs a strength for every player; give them, or remove the rule
error-setup-strength-too-large = the strength of player { $player } is more than { $limit } from zero; use a smaller scale
error-setup-invalid-gap = a gap between mean strengths is a number from 0 to { $limit }; correct it
error-setup-invalid-extremes = each tribe can get 1 to { $limit } of the strongest and the weakest; choose a number in that range
error-setup-too-many-values = player { $player } has more than { $limit } values of "{ $category }"; keep fewer
error-setup-sizes-not-taken = this format decides the sizes of the tribes itself; remove the sizes
error-setup-rules-not-taken = a manual swap places nobody, so it cannot obey rules; remove them or draw the tribes
error-setup-broken-rule = these moves break the rule "{ $rule }"; change them or remove the rule
error-setup-nobody-moves = nobody would move; move at least one player to another tribe
error-setup-nobody-stays = this format keeps some of the current tribes; add those to the destinations
error-setup-nothing-dissolved = every tribe is a destination; leave out the one to dissolve
error-setup-no-new-tribe = an expansion needs a tribe that has no players yet; add one to the destinations
error-setup-tribe-must-continue = tribe { $tribe } goes on after a mutiny or a trade; add it to the destinations
error-setup-too-few-to-trade = tribe { $tribe } has fewer players than the trade takes; trade fewer
error-setup-invalid-trade = players { $player } and { $other } cannot be traded; choose players from two different tribes
error-setup-already-there = player { $player } is already on that tribe; choose another or leave them where they are
error-setup-unsuited-pick-order = the order of picks must use the first { $count } letters, one for each captain, and no others; correct it
error-setup-invalid-time-limit = the time limit for a pick is from a second to 30 days; change it
error-setup-too-many-to-draft = { $count } players is too many for a draft with rules; the limit is { $limit }
error-setup-no-valid-ending = with these captains and this order of picks: { $why }
error-setup-invalid-template-name = a template's name is one line of 1 to { $limit } characters; rename it
