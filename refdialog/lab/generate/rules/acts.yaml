# Utterances. Each clause has the label of its dialogue act. Within it, `theme` is what it is about,
# `goal` is where to, or what is said of the theme, and `undone` is what the speaker took back.

utterance:
  - <clause> <end>
  - <clause> <end>
  - <clause> <end>
  - <clause> <end>
  - <clause> <end>
  - <request> <end>
  - <request> <end>
  - <chat_clause> <end>
  - <chat_clause> <stop_mark> <chat_clause> <end>
  - <opener> <stop_mark> <clause> <end>
  - <opener> <stop_mark> <clause> <end>
  - <answer> <stop_mark> <identify> <end>
  - (<answer> <stop_mark> (<identify>|<naming>|<assert>)|<naming> <stop_mark> <request>) <end>
  - "[deny (no|no|no|nope|no no|not that one)] (,|,|) <request> <end>"
  - (<two_destinations>|<request>) <end>
  - <request> <then> <request> <end>
  - <request> <then> (<put_it>|<put_it>|<give_it>) <end>
  - <clause> . <clause> <end>
  - (<prohibition> <stop_mark> (just|) <request>|<request> (,|) (but|and|) <prohibition>) <end>
  - "([fetch <fetch_verb> [theme <short_thing>]]|<request>) (,|,|.|) (but|but|and|) <prohibition> <end>"
  - <acknowledge> (,|) ([fetch (get|bring|grab|fetch) [theme <pronoun>]]|<request>) <end>
  - <request> <stop_mark> (<correction>|<chat_clause>|<deny> , <identify>) <end>
end: .|||!
stop_mark: ",|,|.|"
then: and|and|, then|and then|then|. then|, and|. after that|,|
opener: <answer>|<answer>|<chat_clause>|<chat_clause>|<stop>|<pop>|<push>|<never_mind>|<wait>|<assert>
answer: <acknowledge>|<deny>
request: <fetch>|<fetch>|<fetch>|<pickup>|<pickup>|<putdown>|<putdown>|<put_back>|<goto>|<door>
clause:
  - <request>
  - <request>
  - <request>
  - <request>
  - <identify>
  - <identify>
  - <answer>
  - (<correction>|<stop>|<never_mind>|<wait>)
  - (<hesitation>|<wait>|<pop>|<correction>|<identify>|<request>)
  - <prohibition>
  - (<push>|<push>|<push>|<pop>)
  - (<push>|<where>|<answer>|<request>)
  - (<where>|<which>|<yes_no>)
  - <assert>
  - (<assert>|<naming>|<naming>|<yes_no>)
  - (<look>|<elsewhere>|<done>|<again>|<pardon>|<what_next>|<same>|<same>)
  - <mention>
  - (<beyond_skills>|<beyond_skills>|<conditional>)
  - <chat_clause>

um: (um|uh|er|erm|hmm|uhh|umm|like|you know|so|well|oh) (,|)
theme:
  - "[theme <thing>]"
  - "[theme <thing>]"
  - "[theme <thing>]"
  - "[theme <thing>]"
  - "[theme <thing>]"
  - "[theme <thing>]"
  - <um> [theme <thing>]
  - "[theme [D the] <um> <body>]|[theme [D the <shade>] <um> <noun>]|[theme [D the the] <body>]"
  - "[undone [D the] (<body>|[D <shade>])] <repair> [theme [D (the|the|)] <body>]"
repair: (,|) (uh|um|er|no|) (i mean|sorry|no wait|sorry i mean|or rather|no sorry|make that|uh no|i meant) (,|)
ask:
  - ""
  - ""
  - ""
  - please
  - (now|next|first|just|also|finally|carefully|quickly|kindly|ok now|go|go and|go ahead and|try to|robot)
  - (let's|||||||)
  - (could|can|would|will) you (please|maybe|just|possibly|kindly|||)
  - (could|can|would|will) you (please|)
  - (hey|hi|ok|) (robot|robot|<rare_word> ,) (,|) (please|can you|could you|)
  - <um> (can you|could you|please|)
  - (i need|i want|i'd like|i would like|i'm asking) you to
  - (do you think you could|i wonder if you could|any chance you could|would you be able to|are you able to)
  - (it would be great if you could|i'd appreciate it if you could|be a dear and|be so kind as to|would you be so kind as to|go on and|do me a favor and)
  - (why don't you|how about you|you can|you should|you need to|don't forget to|make sure to|remember to)
  - (when you get a chance|if you don't mind|if you can|when you're ready|while you're at it) (,|) (please|)
minding: would you mind|do you mind|how about|mind
thanks: "|||||please|for me|for me please|, please|, thanks|now|right now|?|, will you|if you can|too|instead|again"

fetch:
  - "[fetch <ask> <fetch_verb> <theme> <thanks>]"
  - "[fetch <ask> <fetch_verb> <theme> <thanks>]"
  - "[fetch <ask> <fetch_verb> <theme> <thanks>]"
  - "[fetch <ask> (bring|give|hand|pass|carry|take|get) <theme> (to me|over|here|over here|over to me|to us) <thanks>]"
  - "[fetch <minding> (getting|fetching|bringing|passing|handing|grabbing) (me|) <theme> <thanks>]"
  - "[fetch (<um>|||) <need> <theme> (please|now|next|||)]"
  - "[fetch ((any chance of|i'm after|how about getting|i'd love|may i trouble you for) <theme>|[theme <short_thing>] (would be (handy|nice|great|useful|good)|is what i need|over here)) (please|?|)]"
  - "[fetch (instead of|rather than) <short_thing> (,|) <fetch_verb> <theme>]"
  - "[fetch (can|could|may) (i|we) (please|) (have|get|borrow) <theme> (please|?|)]"
fetch_verb: >-
  get|get|get me|fetch|fetch me|bring|bring me|bring me|give me|hand me|pass me|pass|grab me|grab|
  gimme|go get|bring over|hand over|retrieve|find me|get us|bring us|toss me|find and bring me|get out
need: >-
  i need|i want|i'd like|i would like|we need|i'll need|i could use|i'll take|i'll have|we'll need|
  i'm going to need|now i need|let me have|i also need|next i want|i could do with|i really need
give_it: "[fetch (bring|give|hand|pass) [theme <pronoun>] (to me|here|over)]"
pickup:
  - "[pickup <ask> <pickup_verb> <theme> <thanks>]"
  - "[pickup <ask> <pickup_verb> <theme> <thanks>]"
  - "[pickup <ask> (pick|lift|scoop) <theme> up <thanks>]"
  - "[pickup <ask> (pick|lift) [theme [D the] <body>] up [theme <located>] <thanks>]"
  - "[pickup <ask> (take|pull|lift) [theme [D the] <body> [L (out of|off|from|off of)] <place>] <thanks>]"
  - "[pickup <ask> (take [theme <short_thing>] out|pick [theme <pronoun>] up) <thanks>]"
  - "[pickup <minding> (picking up|lifting|holding) <theme> <thanks>]"
  - "[pickup [theme <story>]]"
pickup_verb: >-
  pick up|pick up|pick up|pickup|pick|take|lift|lift up|hold|grasp|take out|remove|collect|select|
  choose|take hold of|reach for
goal: "[goal [L (on|in|into|onto|inside|on|in|on top of|at|over on|down on|away in|back on|back in)] <place> (<beside>||||)]"
beside: "[S (next to|beside|by|near|behind|in front of|to the left of|to the right of|under|close to)] [D the] <body>"
put_verb: put|put|put|place|set|drop|leave|lay|stick|pop|store|set down|put down|stack|hang
putdown:
  - "[putdown <ask> <put_verb> <theme> <goal> (here|there||||) <thanks>]"
  - "[putdown <ask> <put_verb> <theme> <goal> <thanks>]"
  - "[putdown <ask> (move|take|bring|carry|transfer|deliver|return) <theme> [goal [L (to|over to|onto|into)] <place>] <thanks>]"
  - "[putdown <ask> (put|place|set|move) [theme (<pronoun>|[D the] <body>)] (down|) [goal (<beside>|<beside>|[S (next to|beside|by|near)] [D it])] <thanks>]"
  - "[putdown <ask> ((put|set|lay) <theme> (down|here|down here)|(put down|set down|drop|let go of|release) <theme>) <thanks>]"
  - "[putdown <minding> (putting|placing|setting) <theme> <goal> <thanks>]"
  - "[putdown (i want|i need|i'd like) [theme (<pronoun>|[D the] <body>) ] (put|moved|placed) <goal>]"
  - "[putdown [theme [D the] <body>] (goes|should go|belongs|can go|needs to go) <goal>]"
  - <put_it>
put_it: "[putdown (<ask>||) <put_verb> [theme <pronoun>] (<goal>|<goal>|down) (here|there|||) <thanks>]"
plain_thing: "[theme [D the] <body>]"
two_destinations: >-
  [putdown <ask> <put_verb> <plain_thing> <goal>] (and|and|, and|,) [putdown <plain_thing> <goal>]
put_back:
  - "[put_back <ask> (put|take|place) <theme> (back|back|away|back where it was|back where you found it) <thanks>]"
  - "[put_back <ask> (put back|return|put away) <theme> <thanks>]"
goto:
  - "[goto <ask> (go|walk|move|drive|head|come|roll|go back|go over|walk over|navigate|get) [goal [L (to|to|towards|up to)] <place>] <thanks>]"
  - "[goto <ask> (approach|(go|stand|wait) [goal [L (by|at|near)]]) [goal <place>] <thanks>]"
  - "[goto <minding> (going|moving|heading) [goal [L to] <place>] <thanks>]"
  - "[goto <ask> come (here|over here|back|to me|over|closer|back here) <thanks>]"
door:
  - "[open <ask> (open|open|open up|pull open|slide open) [goal (<place>|<place>|<place>|[D it])] (door|up||||) <thanks>]"
  - "[close <ask> (close|shut|close up|push shut) [goal (<place>|<place>|<place>|[D it])] (door||||) <thanks>]"
  - "[open (<minding> opening [goal <place>]|(i need|i want) [goal <place>] (open|opened)) <thanks>]"
  - "[close (<minding> (closing|shutting) [goal <place>]|(i need|i want) [goal <place>] (closed|shut)) <thanks>]"

look: "[look <ask> (look|look|have a look|take a look|check|search|try looking) [goal ([L (in|in|inside|on)]|) <place>] <thanks>]"
elsewhere: "[look (try|try in|maybe try) [goal [D the] [K (cupboard|drawer|fridge|cabinet|pantry|oven|dishwasher|other drawer)]]]"
again: >-
  [again <ask> (try again|try again|try that again|try it again|try once more|try one more time|retry|
  have another go|give it another (try|go|shot)|do (it|that) again|continue|continue|carry on|go on|keep going|resume) <thanks>]
done: >-
  [done (ok|okay|there|right||||) (,|) (done|done|it's done|it's open|it is open|it's open now|
  i (opened|did) it|i've (opened|done) it|there you go|(the door|it) is open now|you can go on now)]
pardon: >-
  [pardon (sorry|sorry ,||||) (what|what ?|pardon|pardon me|come again|say (that|it|) again|
  (can|could) you (repeat (that|the question)|say that again) (please|)|repeat (that|the question)|
  what did you (say|ask)|what was (that|the question)|i didn't (hear|catch) (that|you))]
what_next: >-
  [what_next (ok|so|and||||) (what's next|what next|what now|what comes next|what's the next step|
  what (do|should|shall) (i|we) do (now|next)|what (do|will) (i|we) need (next|now)|
  what else do (i|we) need|tell me what to do (next|)) (?|)]
same:
  - "[fetch <ask> <fetch_verb> [theme (<same_thing>|<same_thing>|<other_thing>)] (please|||)]"
  - "[fetch <need> [theme <same_thing>] (please|||)]"
  - "[pickup <ask> <pickup_verb> [theme <same_thing>] (please|||)]"
  - "[putdown <ask> <put_verb> [theme <same_thing>] <goal>]"
  - "[identify (now|and|and now|next|then||||) [theme (<same_thing>|<other_thing>)] (please|||)]"
  - "[identify (now|and|and now|next|then||||) [theme (<other_thing>|[D the] <body>)] (please|||)]"
same_thing: >-
  [D (the|the|) same (one|thing||) (as before|as before|as last time|as earlier|again|)]|
  [D the same] <body> [D (as before|as before|as last time|)]|[D the (one|) (from before|from earlier)]|
  [D the usual]|[D the] ([D one]|<body>) [D (that|) <earlier>]
earlier: >-
  (i|you|we) (had|got|used|brought|asked for|took|showed me|gave me) (before|earlier|last time|just now)|
  (you|i) just (had|got|brought|put down|put back|moved|used|picked up)
other_thing: "[D the other (one|one|)]|[D the other] <body>|[any [D (another|another one|one more|a different one)]]|[any [D (another|a different|one more)] <body>]"

identify:
  - "[identify (<um>|||) <theme> (please|i think|||||)]"
  - "[identify (<um>|||) <theme> (please|i think|||||)]"
  - "[identify (it's|it is|i think it's|maybe|probably|how about|what about|try|point to|show me) <theme>]"
  - "[identify [theme ([D the]|) [S (first|second|third|last|former|latter|1st|2nd)] ([D (one|option)]|)] (please|||)]"
  - "[identify [theme ([any [D (either|either one|any|any one|whichever|any of them)]]|[all [D (both|both of them|all of them|all)]])] (is fine|will do|please|||)]"
  - "[identify [theme (it's|it is|it's probably|it should be|it might be||) <located>]]"
  - "[identify (it's|it is|it is) [theme ([D (a|)] [D <shade>]|[D a] <body>)]]"
  - "[identify [theme [D (the|) <shade>]]]"
  - "[identify ((do|) (the same|same|the same thing) (with|for)|likewise) [theme <short_thing>]]"
  - "[identify (and [theme <short_thing>] (too|as well|please|)|[theme <short_thing>] (too|as well|instead))]"
  - "[identify [theme ([D (number|option)] [S (one|two|three|1|2|3)]|[N not] [D the] [S (first|second|third|last)] ([D one]|)|[any [D ((it|) doesn't matter (which|)|i don't (mind|care)|you choose|up to you)]])]]"
  - "[identify [theme [N not] [D (the|the|that|)] <body>]]"
  - "[identify [theme ([D the]|) [S (left|right|bigger|smaller|middle|closer|big|small|on the left|on my right|on your left)]]]"
correction: "[correct (no|sorry|oops|wait|||) (,|) (i mean|i meant|i said|actually|i asked for|make that|or rather|i wanted)] <identify>"
acknowledge: "[acknowledge (<um>||||) <yes> (please|thanks|, thank you||||||)]"
yes: >-
  yes|yes|yes|yeah|yeah|yep|yup|ya|yea|y|sure|ok|okay|correct|exactly|right|that's right|that's it|
  that's the one|that one|yes that one|yes that's it|uh huh|mhm|indeed|absolutely|definitely|of course|
  affirmative|go ahead|do it|please do|that's correct|you got it|that'll do|alright|all right|all right|aye|yes it is|
  sounds good|that works|that's fine|yeah that's the one|precisely|certainly|go for it
deny: "[deny (<um>||||) <no> (thanks|, sorry||||||)]"
no: >-
  no|no|no|nope|nah|n|no no|negative|wrong|wrong one|that's wrong|that's not it|not that|not that one|
  no not that one|neither|neither one|neither of them|none of them|none of those|that's the wrong one|
  that's not right|incorrect|not quite|not really|i don't think so|no it isn't|that isn't it|uh uh|
  that's not what i (meant|asked for|want)|you got the wrong one|(that's the wrong|wrong) [K <kind>]|that's not the one|that is not (it|the one)
stop: "[stop (please|no|whoa|hey|robot||||) (stop|stop|stop stop|halt|freeze|abort|stop it|stop that|stop moving|don't move|hold it|stay still|stop (getting|opening|moving|picking up|touching) <short_thing>) (now|please|right there|right now|||)]"
never_mind: >-
  [cancel (oh|actually|||) (never mind|nevermind|forget it|forget that|cancel|cancel that|scratch that|
  don't bother|not now|not yet|leave it|no need|skip it|i changed my mind|
  maybe later|i'll do it myself|i'll get it|
  (forget|forget about|never mind) <short_thing>)]
wait: >-
  [wait (oh|no|robot|please||||||) (wait|wait|wait wait|hold on|hang on|pause|(wait|just|give me|hold on|) a
  (second|sec|minute|moment)|one (moment|second|sec|minute)) (please|||)]
hesitation: >-
  [not_for_me (okay|ok|right|well|first|hmm|yeah|alright||) (,|) (let me (think|see|check|look)|so um|so uh|
  um|uh|i'm thinking|it's (dark|bright|hot|cold) in here|i can't (see|decide|remember))]
any_verb: >-
  get|bring|bring me|touch|take|pick up|move|open|close|grab|fetch|give me|lift|use|go to|hand me
prohibition:
  - "[cancel (please|robot|but|just|||) (don't|do not|dont|never|don't ever|please don't) <any_verb> [theme <thing>] (yet|please|now||||)]"
  - "[cancel (please|||) (don't|do not|never) (put|place|leave) [theme <short_thing>] <located>]"
  - "[cancel (no need to|you don't need to|you don't have to|you shouldn't|you must not|you mustn't|i don't want you to|try not to|i'd rather you didn't|i told you not to|could you not|can you not|there's no need to|make sure you don't|be careful not to|let's not|you can't|i didn't ask you to|better not) <any_verb> [theme <thing>]]"
  - "[cancel (i|we) (don't|do not|no longer|won't|didn't) (need|want) [theme <thing>] (anymore|any more|after all|now||)]"
  - "[cancel (leave|keep) [theme <short_thing>] (alone|where it is|there|be|closed|shut)]"
  - "[cancel (<any_verb> neither <short_thing> nor <short_thing>|(actually|no|) (don't|do not) (put it down|let go|do that|))]"
  - "[cancel (avoid|refrain from|no) (getting|touching|opening|moving|taking) <short_thing>]"
  - "[cancel (stay away from|keep away from|hands off) <short_thing>]"

chore: >-
  chop|slice|cut|peel|wash|rinse|clean|beat|whisk|stir|drain|fill|empty|fold|iron|sort|fix|repair|paint|
  assemble|build|pack|unpack|grate|mash|roast|grill|heat|season|decorate|weigh|dry|polish|test|finish
activity:
  - <chore> (the|the|some|a) (<kind>|<kinds>|<dish>|<rare_word>|vegetables|laundry)
  - (make|bake|cook|prepare|mix|serve|brew|fry|boil|whip up|start|do|have) (a|the|some|) <dish>
  - (make|bake|cook|prepare|mix|serve) (a|the|some|) (<dish>|<kind>|<rare_word>)
  - (set|lay|clear|wipe) the table|(do|wash) the dishes|(clean|tidy) (up|the kitchen)|feed the (cat|dog)
  - (unload|load) the dishwasher|water the plants|pack (lunch|a picnic)|get (breakfast|dinner) ready
doing: (making|baking|cooking|preparing|mixing|serving) (a|the|some|) <dish>|setting the table|cleaning up|(chopping|slicing|washing|peeling|sorting|fixing|packing|frying|boiling) the (<kind>|<kinds>)
dish: >-
  cake|cake batter|batter|tea|coffee|salad|soup|pasta|pancakes|omelette|sandwich|breakfast|lunch|dinner|
  cookies|bread|dough|toast|pizza|smoothie|sauce|cup of tea|dessert|curry|eggs|icing
push:
  - "[push (ok|now|so|first|next|today||||) (let's|let's|let's|lets|let us|we're going to|we will|i'm going to|i want to|i'd like to|we need to|time to|it's time to|help me|can you help me|shall we|we should|i have to|why don't we) [theme <activity>] (now|together|first||||)]"
  - "[push (now|today||) (i'm|we're|we are|let's start|let's get back to|back to|let's carry on) [theme <doing>]]"
  - "[push (ok|now|so|right||||) (back to|let's get back to|let's go back to|let's carry on with|on with) [theme (the|) <dish>]]"
pop: >-
  [pop (ok|so|right|||) ((we're|we are|i'm|i am) (done|finished|all done) (with that|here|<doing>|
  with the <dish>|||)|all done|that's done|that's finished|we've finished|the <dish> is (done|ready|
  finished)|that's it for the <dish>|job done|that's all (for now|)|(let's not|we won't|i'm not going to) <activity>|
  (i'm|we're) not <doing> (after all|any more|))]

where:
  - "[where (<um>|||) (where is|where's|where are|wheres|where did you put|where can i find|where do we keep|have you seen|do you see|can you see|is there|do we have|can you find|find|locate|look for|search for|can you look for|please find|where did|i can't find|i'm looking for) [theme (<short_thing>|<short_thing>|<one_thing>|<pronoun>)] (?|go|||)]"
  - "[where where (are|did you put) [theme [all [D (they|them|those)]]] (?|)]"
  - "[where (do you know|can you tell me|tell me|i wonder|any idea) where [theme <short_thing>] (is|are|went) (?|)]"
which:
  - "[which (which|which one|what) is [theme <one_thing>] (?|)]"
  - "[which which [theme <noun> is ([D <shade>]|<located>|[S (bigger|smaller|the biggest|closest to me)])] (?|)]"
  - "[which (which|what) [theme [all <nouns> are ([D <shade>]|<located>|<located>)]] (?|)]"
  - "[which (what|which one|what's) [theme [all (is|) <located>]] (?|)]"
  - "[which (which (one|) (did you (get|take|pick|bring)|are you (getting|holding)|do you (mean|have)|is (it|that))|what (are you holding|is that|did you (get|take))) (?|)]"
state: >-
  dirty|clean|empty|full|hot|cold|broken|heavy|mine|yours|ready|nice|open|closed|new|missing|sharp|wet|
  lovely|fine|chipped|my favorite|too small|too big|for later|not ready
yes_no:
  - "[yes_no_question (is|is|was|isn't) [theme <subject>] [goal ([D <shade>]|<state>|<located>|<located>|<beside>|[D (the|a)] <body>)] (?|)]"
  - "[yes_no_question is [theme (<subject>|[D (that|this|it)])] [goal ([D <shade>]|<located>|[D (the|a)] <body>)] (?|)]"
  - "[yes_no_question (did you|have you|didn't you) (get|got|take|taken|move|moved|open|opened|close|pick up|picked up|bring|drop|find) [theme <short_thing>] (yet|already||) (?|)]"
  - "[yes_no_question ((are you|were you) (holding|getting|bringing|carrying|opening)|(can you|are you able to) reach) [theme <short_thing>] (?|)]"
  - "[yes_no_question (do you like|do you have|should i get|should i take|shall i open|do i need|do you want) [theme <short_thing>] (?|)]"
subject: "[D (the|the|the|my|that|this)] <body>|[D the] <body>|[D (that|this|that one|this one)]|[D the] <body> <located>"
assert:
  - "[assert (it's|it is|that's|this is|they're) [goal (very|so|a bit|too|||) <state>]]"
  - "[assert [theme [D (the|the|my|that|)] <body>] (is|is|are|should be|might be) [goal (<located>|<located>|<located>|<beside>)]]"
  - "[assert [theme <subject>] (is|is|looks|seems) [goal ([D <shade>]|<state>|<state>|[N not] [D (the|a|)] <body>)]]"
  - "[assert (there is|there's|there are|i see) [theme [D (a|some|another)] <body> (<located>|<beside>|)]]"
name: "[D (the|the|a|my)] <body>|[D (the|the|a|my)] <noun>|<pet_name>|<pet_name>|[K <rare_word>]"
naming:
  - "[assert (that's|that's|that is|this is|thats|that's called|this is called) [goal <name>]]"
  - "[assert (that's|that is|this is) [goal ([N not]||||) [D (the|a|my)] <noun>]]"
  - "[assert [theme (<subject>|[D the] (<body>|[D one]) (<beside>|[S on (my|your|the) (left|right)]))] (is|is|is|is called) [goal <name>]]"
  - "[assert (we|i|let's|you can|we'll|please|) (call|call|call|name) [theme ([D (it|that|this|that one|this one)]|[D the] <body>)] [goal <name>]]"
somebody: i|i|we|he|she|they|my (mother|friend|son|wife|brother)|someone|the kids|<rare_word>
mention:
  - "[not_for_me <somebody> (already|just|never|||) (got|took|washed|bought|broke|moved|dropped|used|opened|closed|put away|picked up|brought|found|lost|cleaned|fetched|gave me|left|saw|had|needed) <short_thing> (yesterday|earlier|last week|already|this morning|<located>|||)]"
  - "[not_for_me <somebody> (like|love|hate|likes|prefer|have|has|own|usually use|always keep|sometimes take) <short_thing>]"
  - "[not_for_me (i'll|i will|i can|let me|i'm going to|he will|she can|they might|i could|i might|i should) (get|take|grab|open|close|move|pick up|bring|wash|fetch) <short_thing> (myself|later|tomorrow|||)]"
  - "[not_for_me <somebody> (am|is|are|was|were) (getting|taking|holding|using|opening|bringing|putting away) <short_thing>]"
  - "[not_for_me (thanks|thank you|well done|good job|sorry) for (getting|bringing|fetching|opening|closing|moving|picking up|finding|) <short_thing>]"
  - "[not_for_me (you|you've|you have|you already) (got|took|dropped|moved|opened|picked up|brought|found) <short_thing>]"
  - "[not_for_me <somebody> (said|told me|asked me|asked him|wants me|forgot|tried|used) to <any_verb> <short_thing>]"
  - "[not_for_me (what a (nice|lovely|strange)|nice|lovely) <noun>]"
  - "[not_for_me (alexa|siri|hey siri|ok google|honey|mom|mum|dad|darling|kids) (,|) (can you|please|) <any_verb> <short_thing>]"
other_verb: >-
  check|inspect|examine|watch|look at|read|weigh|measure|test|scan|photograph|describe|activate|start|
  switch off|plug in|unplug|connect|attach|charge|reset|adjust|repair|replace|order|sell|label|wrap|
  fold|iron|polish|scrub|sweep|dust|soak|drain|squeeze|crush|smash|mash|grate|whisk|blend|season|bake|
  fry|roast|grill|melt|warm up|defrost|taste|smell|drink|water|feed|light|press|tap|kick|hit|spin|
  rotate|tilt|tip over|knock over|destroy|get rid of|throw away|recycle|hide|guard|ignore|remember|
  follow|follow me to|come with me to|guide me to|use|draw|name|compare|sort|refill|descale|sharpen
beyond_skills:
  - "[unknown <ask> (wash|rinse|clean|slice|cut|chop|cook|heat|boil|fill|empty|pour|stir|turn on|turn off|switch on|break|throw|eat|peel|fix|paint|toast|dry|wipe|count|buy|shake|microwave|chill|push|flip|<rare_word>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>|<other_verb>) (<short_thing>|<short_thing>|<one_thing>|<pronoun>) (<located>|to <place>|with <short_thing>|||) <thanks>]"
  - "[unknown <ask> (turn (left|right|around)|go (left|right|forward|back|straight|away|to sleep)|take (your time|it easy|a seat|a step|a picture|a break|a look|two steps forward)|move (forward|back|out of the way)|look (up|down|around)|dance|sing (a song|)|tell me a joke|play (some|) music|call (my mother|a doctor)|set (a timer|an alarm)|get (some rest|ready|lost)|give me (a hand|a break)|follow me|pick up the pace|close your eyes|bring it on) <thanks>]"
  - "[unknown <rare_word> (<rare_word>|) (<rare_word>|) (<rare_word>|)]"
  - "[unknown (what (color|size|kind|shape) is|how (big|heavy|old|full|far|hot) is|how many|whose is) <short_thing> (?|)]"
  - "[unknown <ask> ((go|move|get|step|back|walk|drive) (away|back|) from <place>|(put|turn|switch) <short_thing> on|<any_verb> <short_thing> or <short_thing>)]"
  - "[unknown (why|how|when) (did you|do i|would you|should i|can i) <any_verb> <short_thing> (?|)]"
condition: (if|when|once|unless|after|as soon as|only if|until) (it is <state>|it's <state>|i say so|i tell you|i ask|the timer rings|he arrives|<short_thing> is <state>|we finish)
conditional:
  - "[unknown (later|tomorrow|tonight|next week|in an hour|later on|some time) (,|) <any_verb> <short_thing>]"
  - "[unknown <condition> (,|) <any_verb> <short_thing>]"
  - "[unknown <any_verb> <short_thing> (<condition>|later|tomorrow|in (five|ten) minutes|at (six|noon))]"

chat_clause: "[not_for_me (oh|ah|well|and|so|||||||) <chat>]"
praise: >-
  good|great|nice|perfect|awesome|excellent|cool|wonderful|amazing|fantastic|brilliant|lovely|super|
  terrific|fine|beautiful|splendid|sweet|neat
chat:
  - (hi|hello|hey|hiya|howdy|greetings|yo|hey there|hi there|hello there) (robot|buddy|friend|again|everyone|||)
  - good (morning|afternoon|evening|day|night) (to you|robot||)
  - (bye|goodbye|see you (later|soon|)|take care|have a (nice|good|great) (day|one|evening)|cheers|so long)
  - (thanks|thank you|thx|ty|many thanks|thanks a lot|thank you so much|much appreciated|thank you very much) (for your help|for that|robot|again|||)
  - <praise> (job|work|stuff|one|going|||)
  - (very|really|that's|that was|that is|looks|it looks|you're|you are|you did|you're doing|all) <praise>
  - (come on|don't stop|don't (drop|break|spill) (it|that|anything)|be careful|careful|hurry up|don't worry)
  - (well done|way to go|keep it up|good luck|bravo|congratulations|yay|hooray|you did it|we did it)
  - (got it|i got it|gotcha|understood|noted|will do|on it|i see|i get it|makes sense|roger|copy that|k|kk|i'm on it|no problem|no worries|you're welcome|my pleasure|sure thing|coming|working on it)
  - (sorry|my bad|my mistake|oops|excuse me|i apologize|whoops|oh dear|oh no|ouch|wow|huh|lol|haha|ugh|hmm|um|uh|oh|ah)
  - (how are you|how's it going|what's up|how have you been|nice to meet you|are you there|can you hear me|who are you|what's your name) (today|) (?|)
  - (what|how) (can|should|shall|do|may) i (do for you|help|help you|help with|get you|assist you) (today|now|next|first||) (?|)
  - (what else|anything else|next|is that all|what is my task|what are we doing) (today|) (?|)
  - (i'm|i am|we're|he's|she is|it's|that's|this is|they are) (so|very|really|not|a bit|||) (tired|hungry|thirsty|happy|late|busy|ready|sure|bored|funny|hard|easy|raining|weird|here|back|home|ok|confused|slow|new here)
  - (what time is it|what's the weather like|what day is it|did you sleep well|how was your day|nice weather today|who won the game) (?|)
  - (i don't know|i have no idea|i'm not sure|i guess|whatever|i forgot|just a thought|good question|maybe|perhaps)
  - (i was talking to (him|her|someone else)|not you|that wasn't for you|i'm on the phone|just thinking out loud)
  - (you|the|thanks for watching|please subscribe|music|silence|and|so|it's|a|i)
  - <somebody> (think|thought|said|know|heard|hope|guess) (that|) <somebody> (will|can|should|might|would) (come|leave|call|win|be late|like it|go home|<rare_word>)

# One request, told at length.
story:
  - <spatial_story>
  - (there is|there's|you will see|look for|find|i see) [D a] <body> (<located>|<beside>|[S (on your left|to my right|in front of you|closest to you|in the middle)]) (.|,|and) (pick it up|grab it|pick that one up|take it|pick that up|that's the one)
  - (look at the <setting>|looking at the <setting>|from where you are|reach out|reach across the <setting>|with your (left|right) hand|lean over|from your point of view) (and|,|.) (pick up|grab|take) <one_thing>
  - (pick up|grab|take) [D the] <body> (.|,) (it is|it's|it will be|this is) ([D the one]|) (<beside>|[S (on your left|on the far right|closest to you|farthest from me|in the middle|second from the left)])
  - (the one|the <noun>) (you want|i want|to pick up|you need|you should pick up) is <one_thing>
