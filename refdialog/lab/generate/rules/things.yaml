# Noun phrases. Word labels: D describes, K is a kind, L locates, S is about space or size,
# N negates, J joins two things. <kind>, <kinds>, <use> and <color> come from word lists.

# What follows "the".
body:
  - <noun>
  - <noun>
  - <noun>
  - "[D <shade>] <noun>"
  - "[D <shade>] <noun>"
  - "[D <shade>] <noun>"
  - "[D <shade> (one|one|one|thing|object|item)]"
  - "[D <quality> (<shade>|)] <noun>"
bodies: <nouns>|[D <shade>] <nouns>|[D <shade>] <nouns>|[D <shade> (ones|things)]
noun:
  - "[K <kind>]"
  - "[K <kind>]"
  - "[K <kind>]"
  - "[K <kind>]"
  - "[K <kind>]"
  - "[K (block|block|cube|box|mug|bowl|cup)]"
  - "[K <portion> of <kind>]"
  - "[K <kind> (slice|piece|jar|box|bottle|can|tin|bag|container|bowl|pot|spoon|knife|lid)]"
  - "[K (mixing|serving|salad|soup|measuring|fruit|water|paper|sauce|toy|bread|baking|cereal) <kind>]"
  - "[K <rare_word>]"
nouns: "[K <kinds>]|[K <kinds>]|[K (blocks|cubes|mugs|cups)]"
portion: slice|slice|piece|loaf|head|bottle|jar|box|cup|glass|bag|can|bowl|pair|roll|carton|packet|bar
shade:
  - <basic_color>
  - <basic_color>
  - <basic_color>
  - <basic_color>
  - <color>
  - <color>
  - <color> (colored|ish|looking|handled|striped)
  - <hedge> <color>
  - <comparison> (<basic_color>|)
  - <comparison> (<basic_color>|)
  - (metal|wooden|silver|shiny|clear|steel|striped|sharp|chilled|heated|warm|rinsed|cut|glossy)
comparison: <dark_word>|<light_word>|<bright_word>|<dull_word>|less <bright_plain>|bluer|greener|reddest
setting: "[K (table|table|counter|desk|tray|floor|board|surface)]"
place:
  - "[D (the|the|the|my|that|)] <place_name>"
  - "[S (the|) (top|back|front|edge|middle|left side|right side|corner|inside)] [L of] [D the] <place_name>"
  - "[D the] <place_name>"
  - "[D the] [S (top|bottom|left|right|lower|upper|middle|other|small)] <place_name>"
  - "[D the <basic_color>] <place_name>"
place_name:
  - "[K (counter|shelf|cupboard|drawer|fridge|sink|table|cabinet|pantry|oven|microwave|stove)]"
  - "[K (counter|shelf|cupboard|drawer|fridge|sink|table|dishwasher|bin|rack|tray|basket|desk)]"
  - "[K (kitchen|dining|drying|spice|coffee|side|bedside|living room) (table|rack|island|counter|shelf)]"
  - "[K (kitchen|bedroom|hall|garage|workbench|station|window|door|counter top|living room)]"
  - <noun>
that_is: (that is|that is|that lies|that sits|positioned|that's|which is|thats|that is located|located|sitting|that is sitting|lying|you see)
located: "[L (in|on|from|inside|at|in|on|from|off|off of|out of|from inside|over on|up on|down in)] <place>"

pet_name: >-
  [D (my|my|our|the) (favorite|favorite|lucky|best|usual|special|old|good|fancy|work|birthday)] <noun>|
  [D (grandma's|dad's|mum's|mom's|anna's|my (sister's|wife's|son's|friend's|husband's|daughter's|boss's)|the baby's|the cat's|tom's)] <noun>

one_thing:
  - (<pet_name>|[D the] <body>|[D the] <body>)
  - "[D (the|the|the|the|that|this|my|our|your|the other|)] <body>"
  - "[D the] <body>"
  - "[D the] <body>"
  - "[D the] <body> (<that_is>|||) <located>"
  - "[D (the|)] <body> (<that_is>|||) <located>"
  - "[D (the|that) (one|thing|other one)] (<that_is>||) <located>"
  - "[D (the other one|the other|the same one|that thing)]"
  - "[D the] <noun> [D (that is|that's|which is|in|that looks) <shade>]"
  - "[D the] <noun> (,|) [D the <shade> one]"
  - "[D the <comparison> (one|) of the (two|three|)] <bodies>"
  - "[D the <comparison> of the (two|three) (greens|blues|reds|purples)]"
  - "[D the] <body> (,|) (<that_is>|but||) [N not] ([D the] <body>|[D <shade>]|<located>)"
  - "[D the] (<body>|[D one]) (that|which) [N isn't] ([D <shade>]|<located>|[D the] <body>)"
  - "[D the] <body> [N (other than|rather than|instead of|except|apart from)] [D the] <body>"
  - "[D (the thing|the one)] (you use|used|) [K <use>]"
  - "[D the] <body> [S (with|with|containing|that has)] [D (the|a|)] <body> ([S and] <body>|||) [S (in it|on it|inside|inside it|on top||)] (<located>|)"
  - "[D the] <body> (<that_is>|) [S (between|in between)] [D the] <body> [S and] [D (the|)] <body> (<located>|)"
  - "[D the] <body> <located> <beside>"
  - <spatial> (<located>||||)
  - <spatial>
  - <spatial>
  - <spatial>
any_thing:
  - "[any [D (a|a|an|any|some|another|one|one of the|any of the|either|one more)] <body> (<located>|||)]"
  - "[any [D (a|an)] <body>]"
  - "[any [D (one of the|any of the|one of those|either of the|any one of the)] <bodies> (<located>||)]"
  - "[any [D (something|anything|a thing)] [K <use>]]"
  - "[any [D (something|anything) <shade>]]"
  - "[any [D (two|three|four|2|3|a couple of|any two)] <bodies>]"
  - "[any ([D (any|a)] <body>|[D anything]) <excepting>]"
  - "[any [D (either|either one|any one|any of them|one of them|whichever|another|another one)]]"
all_things:
  - "[all [D (both|both the|both of the|all|all the|all of the|the|those|these|the two|the three|all three)] <bodies> (<located>|||)]"
  - "[all [D (both|all the|the)] <bodies>]"
  - "[all [D (the|the|those|my)] <bodies>]"
  - "[all [D (every|each)] <body> (<located>||)]"
  - "[all [D everything] (<located>|[D <shade>])]"
  - "[all ([D (all|all the|the|all of the)] <bodies>|[D everything] (<located>|)) <excepting>]"
  - "[all ([D (all|all the|the|all of the)] <bodies>|[D everything] (<located>|)) <excepting>]"
  - "[all [D (both|both of them|all of them|them both|them all)]]"
excepting: "(,|) [N (but|but|except|except for|apart from|other than|but not|besides)] [D the] <body>"
short_thing: "[D (the|the|that|)] <body>|[D the] <body>|[any [D (a|an|some)] <body>]|[D the] <body> <located>"
pronoun: "[D (it|it|it|it|that|this|that one|this one)]|[D it]|[all [D (them|those|these)]]"
thing:
  - <one_thing>
  - <one_thing>
  - <one_thing>
  - <one_thing>
  - <one_thing>
  - <one_thing>
  - <any_thing>
  - <all_things>
  - <pronoun>
  - "([D the] <body>|[D the] <body>|<short_thing>) [J (and|and|and also|plus|as well as|along with)] <short_thing>"
  - (<short_thing>|<short_thing> [J ,] <short_thing> [J (and|, and)] <short_thing>)
