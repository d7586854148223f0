### Moving in from CastBot, and back out.

## The import's screens.

import-help =
    ## Moving from CastBot
    Run { COMMAND("season import") } again with CastBot's file for this server attached. Only CastBot's author can export one, so ask them for it. If you run your own copy of CastBot, attach its playerData.json.
import-without-file = **No file?** You can start without one. Run { COMMAND("season add-tribe") } for each tribe, and whoever holds its role is put on it. Only past castlists, placements and the details on players' cards are left behind.
import-other-server = That file has nothing for this server. Run { COMMAND("season import") } with no file to see how to get one, or how to start without one.
import-done = ## ✅ Imported from CastBot
import-nothing-new =
    ## Nothing new
    Everything in that file is here already.
import-castlists = **Castlists:** { $names }
import-missing = Missing
import-ambiguous = Please check
import-skipped = Left out
import-recovered = Recovered
import-inferred = Worked out from the file

## The notes of an import or an export. $subject is one of the note-topic-… messages, and $field one of the field-… messages.

error-import = Nothing was imported. { $reason }
note-topic-tribe = Tribe "{ $key }"
note-topic-player = Player "{ $key }"
note-topic-placed-player = Placed player "{ $key }"
note-topic-timezone-role = Timezone role "{ $key }"
note-topic-castlist = Castlist "{ $key }"
note-topic-season = Season "{ $key }"
note-not-an-id = { $subject } was skipped: that is not a Discord id.
note-not-an-object = { $subject } was skipped: its data is not an object.
note-unreadable = { $subject } has the { $field } "{ $value }", which cannot be read and was left out.
note-cut = { $subject } had its { $field } cut to { $limit } characters.
note-too-many-vanity-roles = { $subject } kept only { $limit } vanity roles.
note-archived-and-in-play = { $subject } is both archived and in play, so its archive shows today's members.
note-older-placements = { $subject } kept its placements in an older form, and they are back.
note-not-made-active = { $subject } was not put on the active castlist, which has moved on since; add it by hand.
note-unknown-castlist = { $subject } names the castlist "{ $name }", which no longer exists.
note-stale-field = { $subject } has a stale field that names "{ $name }"; its castlistIds decided.
note-several-castlists = { $subject } has fields that fit { $count } castlists, and was put on each.
note-misplaced = { $subject } ("{ $name }") was saved where CastBot never looked, and is back.
note-rebuilt = { $subject } ("{ $name }") was rebuilt from the name in its id.
note-nearly-default = { $subject } is not exactly "default", so it is not the active castlist.
note-unknown-season = { $subject } is unknown to the file, and was kept under its id.
note-no-members = CastBot's file does not say who is on each tribe, nor players' names, pronouns and timezones; import it again with the member list to add them.
note-no-roles = Pronouns are the names of roles; import again with the roles to add them.
note-several-tribes = Members who hold the roles of several active tribes were put on none: { $count }.
note-secret-draft = A secret draft of tribes was left out.
note-set-aside = The active castlist here has other tribes, so CastBot's became "{ name-imported-castlist }".
note-no-history-exported = CastBot reads tribe members, names, pronouns and timezones from Discord, and keeps no history of swaps or eliminations, so none of these is in the file.
note-no-archives-exported = CastBot's format cannot hold an archive's frozen members: it will show whoever holds each archived tribe's role.
note-foreign-ids-exported = CastBot and an import will skip the ids that are not Discord's.
note-no-earlier-file = Importing this file replaces all that CastBot has for the server. To keep its timezones, pronoun roles and applications, export again over its own file.
# "Earlier Castlist" is its name in CastBot, which is only in English.
note-no-longer-active = { $subject } was active in CastBot and is on no castlist here, so it is now on "Earlier Castlist".
note-reused-tribe = { $subject } is marked as a former tribe, but was used again and is in play.
note-former-tribe = { $subject } is marked as a former tribe, so it is history and nobody is on it.
note-eliminated = { $subject } has placement { $place }, and so is out.
note-other-finish = { $subject } has placement { $place }, but not on the active castlist, and so is still in.
note-hosts-left-out = Hosts and bots with an active tribe's role were not put on it: { $count }.
note-archives-from-roles = Archived tribes that got whoever holds their roles today: { $count }.
note-several-timezones = Players with several timezone roles were given one of them: { $count }.

## A file that cannot be used. $reason is the JSON parser's own.

error-castbot-too-large = The file is larger than { $limit } MiB; export one guild at a time.
error-castbot-cut-off = The file is cut off at line { $line }, column { $column }; download it again.
error-castbot-foreign = The file is not CastBot's playerData.json: { $reason } at line { $line }, column { $column }.
error-castbot-other-guild = The file has nothing for this server; use one that CastBot exported for it.
