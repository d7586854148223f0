bot-help =
    Type a name, a colon, and what that person does. Anyone named is a member, and `host` is a host.
      ana: /avalon open             runs a command; options follow, such as turn=90s
      bo: click Join                clicks a [button] on the latest screen of theirs that has it
      host: choose 1: Ember, Tide   chooses in list <1>; the number can go if only one fits
      host: submit 1=Ember 2=Day 1  answers their open form
      wait                          skips to the end of a ceremony; `wait 90` skips 90 seconds
      help                          shows this, and every command
      quit                          stops, as the end of the input does
bot-welcome = The tribes are Reef (ana, bo, cy) and Dune (dee, eli, fay). Try host: { COMMAND("swap") }.
bot-everyone = everyone, in #{ $channel }
bot-only = only { $who }
bot-edited = { $audience } (edited)
bot-form = a form for { $who }
bot-unavailable = unavailable
bot-optional = optional
bot-names = people's names
bot-channel = a channel's name
bot-tribes = tribes' names
bot-picks = up to { $most }
bot-file = File { $name }:
bot-in = in { $time }
bot-ago = { $time } ago

bot-unreadable = That line is not UTF-8 text.
bot-too-long = That is too long: the limit is { $most } characters.
bot-no-speaker = Begin with a name and a colon, such as `ana: click Join`, or type `help`.
bot-bad-name = A name has 1 to 32 characters, and no comma, colon or control character.
bot-no-verb = After the name comes a /command, `click`, `choose` or `submit`. Type `help` for examples.
bot-no-command = There is no such command. Try one of these: { $known }
bot-usage = Type it like this: { $usage }
bot-no-button = { $who } sees no button “{ $label }”.
bot-disabled = “{ $label }” is unavailable.
bot-no-list = { $who } sees no list to choose from.
bot-which = That fits more than one. Type more of it.
bot-which-list = Say which list “{ $choice }” is for, as in `choose 2: …`.
bot-no-choice = “{ $choice }” is not one of: { $known }
bot-pick-count = That list takes from { $fewest } to { $most } different choices.
bot-no-form = { $who } has no form open.
bot-field-missing = Field { $field } needs an answer: `submit { $field }=…`.
bot-not-a-number = Give a whole number from { $least } to { $most }.
bot-no-file = That file cannot be read: { $reason }
