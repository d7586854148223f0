### Day one: the cast, the tribes, profiles, categories and the plan.

## The subcommands.

command-season-setup = setup
    .description = Name the season, pick its cast and make its tribes
command-season-setup-name = name
    .description = A new name for the season
command-season-setup-season = season
    .description = Which to rename, if not this one
command-season-tribe = tribe
    .description = Make a tribe with a new role, or change how one looks
command-season-tribe-name = name
    .description = What it is called
command-season-tribe-emoji = emoji
    .description = Shown beside its name. Give - for none.
command-season-tribe-colour = colour
    .description = Such as orange or #336699
command-season-tribe-role = role
    .description = The tribe to change
command-season-tribe-tribe = tribe
    .description = The tribe to change
command-season-tribe-in-play = in-play
    .description = No keeps it for a swap, as is usual once play has begun
command-season-traits = traits
    .description = Give many players a gender, another category or a strength
command-season-traits-value = value
    .description = What they have in the category, such as F
command-season-traits-category = category
    .description = If not gender
command-season-traits-strength = strength
    .description = A number, on any scale
command-season-plan = plan
    .description = Show the season's episodes, or plan them
command-season-plan-cast = cast
    .description = How many play
command-season-plan-swaps = swaps
    .description = How many before the merge
command-season-plan-finalists = finalists
    .description = How many reach the finale
command-season-plan-start = start
    .description = When this episode begins: 2027-03-01 20:00 EST
command-season-plan-days = days
    .description = From one episode to the next
command-season-plan-merge = merge
    .description = With how many players left

## What is typed.

typed-empty-keeps = Leave it empty to keep it
typed-not-whole = “{ $text }” is not a whole number. Give one such as 3.
typed-not-a-colour = Give the colour as six digits such as `{ $example }`, or as one of these: { $names }.
zone-unknown = Give the timezone by name, such as America/New_York or EST, or as hours from UTC, such as -5 or +5:30.
zone-ambiguous = Several timezones are called { $text }. Which one do you mean? Give its name: { $zones }.
zone-needed = Add a timezone to the date, such as EST, or set your own with { COMMAND("season profile") }.
colour-orange = orange
colour-blue = blue
colour-green = green
colour-purple = purple
colour-red = red
colour-yellow = yellow
colour-teal = teal
colour-pink = pink
colour-grey = grey
colour-black = black

## Day one.

opening-open = Set up the season
opening-title = ## 🌴 { $season }
opening-rename = Rename the season
opening-name-help = What the season is called
opening-renamed = ✅ That season is now called { $season }.
opening-cast = ### The cast: { $players }
opening-add = Add players
opening-add-role = Add everyone who holds a role
opening-remove = Take players out
opening-cast-done = ✅ The cast now numbers { $count }.
opening-nobody-holds = Nobody holds { $role }. Choose another role, or add the players by name.
opening-tribes = ### The tribes: { $count }
opening-take = Make tribes of existing roles
opening-edit-tribe = Change a tribe's name, emoji or colour
edit-cast = Add { $players } to the cast
edit-seat = Put { $players } on { $tribe }
tribe-make = Make a tribe
tribe-edit-title = Change a tribe
tribe-name-help = A role of this name is made, unless there is one
tribe-emoji = Emoji
tribe-emoji-help = Shown beside its name. Give - for none
tribe-colour = Colour
tribe-colour-help = A colour's name, or six digits
tribe-unnamed = Give a name to make a tribe, or choose the tribe to change.
tribe-saved = ✅ { $tribe } is up to date.
tribe-waiting = ✅ { $tribe } is ready for a swap. It is not in play.
tribe-play = Put it in play now
roles-open = Jury and winner roles
roles-make = Make the missing roles
roles-pre-jury = Pre-jury
roles-finalist = Finalist
roles-winner = Winner

## The next thing to do.

next-setup = **Next:** set up the season: its name, its cast and its tribes.
next-pick-cast = **Next:** add the players.
next-make-tribes = **Next:** make the tribes.
next-marooning = **Next:** once all the tribes are made, deal the cast into them. Nobody learns their tribe before its reveal.
next-maroon = Marooning
next-hub = **Next:** run the season from { COMMAND("castlists") }.
next-place-by-hand = **Next:** put the players on tribes: give them the roles, then sync.
next-swap = **Next:** the plan has a swap in this episode. Make its tribes with { COMMAND("season tribe") }.
next-merge = **Next:** the plan has the merge in this episode. Make its tribe with { COMMAND("season tribe") }.
overview-next-date = -# Episode { $episode } is due { $when }
overview-end-season = End the season

## A player's own card.

profile-edit = Edit my profile
profile-keeps = Empty keeps it, and - drops it
profile-pronouns = Pronouns
profile-age = Age
profile-timezone = Timezone
profile-timezone-help = Such as America/New_York, EST or -5
profile-bad-age = Give the age in years, from { $least } to { $most }.

## Categories and strengths.

traits-open = Categories and strengths
traits-title =
    ## ⚖️ Categories and strengths
    -# A draw can spread a category evenly, and balance the strengths. Only hosts see these.
traits-no-cast = Nobody is in the game yet.
traits-not-set = Not set
traits-category-open = Give a category
traits-category = Category
traits-category-help = Leave it empty for gender
traits-value = Value, such as F
traits-strength-open = Give a strength
traits-strength = Strength
traits-empty-clears = You choose the players next. Leave it empty to clear theirs
traits-giving = Choose everyone whose { $what } is **{ $value }**.
traits-clearing = Choose everyone whose { $what } is to be cleared.
traits-choose = Choose the players
traits-give-to-rest = Give it to all who have none
traits-one-at-a-time = Give a category or a strength, one at a time.
traits-automatic = The bot fills in “{ $category }” by itself. Players set their timezone with { COMMAND("season profile") }.

## The plan.

planning-open = Season plan
planning-title = ## 🗓️ The plan: { $season }
planning-empty = Say how many play, how many swaps and finalists there are, and when it starts. That gives each episode its date.
planning-ask = Plan the season
planning-cast = Size of the cast
planning-cast-help = Leave it empty for the cast that is picked
planning-swaps = Swaps before the merge
planning-finalists = Finalists
planning-start = When this episode begins
planning-start-help = With no time it is noon, and with no zone it is your profile's
planning-days = Days between episodes
planning-change = Change an episode
planning-episode = Episode
planning-episode-help = Its number
planning-out = How many go out in it
planning-date = When it begins
planning-date-help = The later episodes move with it
planning-not-a-date = Give the date with its year first, such as `{ $example }`.
planning-no-cast = Nobody is in the cast yet, so say how many will play.
planning-no-episode = Give an episode from { $first } to { $last }.
planning-scheduled = 🔀 plan { $plan }: { $tribes }
planning-swap = 🔀 swap
planning-merge = 🔀 merge
planning-go-out = { $count } out
planning-finale = 👑 finale
planning-other-cast = The plan is for a cast of { $planned }, and the cast numbers { $cast }.
planning-refit = Fit the plan to the cast
planning-note = -# Dates start nothing by themselves. A swap does, once it is scheduled from { COMMAND("swap") }.
