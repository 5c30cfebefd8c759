# Descriptions by position and size. T labels the target, and A and B the landmarks.
# A direction has a word before the noun (_adj), words after it (_post), an end to count from
# (_from) and a point of view (_view). <my>, <to_me> and <from_me> take the viewer's pronoun.

left_adj: left|leftmost|leftmost|left most|far left|left hand|furthest left|farthest left
right_adj: right|rightmost|rightmost|right most|far right|right hand|furthest right|farthest right
left_post: >-
  (on|to|at) <my> (far||||very) left (side|hand side||||end|edge)|(furthest|farthest|most|all the way|
  further) (to|on) <my> left (side|||)|(towards|nearest|closest to) <my> left (side|edge|hand)|
  (on|at|to) <my> (far||) left (side|edge|end|hand side|part) of (the <group>|[D the] <setting>)|(on|to) <my> left
right_post: >-
  (on|to|at) <my> (far||||very) right (side|hand side||||end|edge)|(furthest|farthest|most|all the way|
  further) (to|on) <my> right (side|||)|(towards|nearest|closest to) <my> right (side|edge|hand)|
  (on|at|to) <my> (far||) right (side|edge|end|hand side|part) of (the <group>|[D the] <setting>)|(on|to) <my> right
left_from: (from|from|from|starting from|counting from|in from|on) <my> left (side|to right|||)
right_from: (from|from|from|starting from|counting from|in from|on) <my> right (side|to left|||)
left_view: <view>
right_view: <view>
near_adj: closest|closest|closest|nearest|closer|nearer|near|front|closest|frontmost
near_post: >-
  (closest|closet|nearest|closer|nearer|the closest|most near|close|pretty close) <to_me>|(closest|nearest) <to_me>|
  (closest|nearest) <to_me>|(in front|at the front|right in front|directly in front) <of_me>|
  (near|nearest|by|next to|beside) <me>
near_from: (closest|nearest) <to_me>|from <me>
near_view: <to_me>
far_adj: furthermost|furthest away|farthest|furthest|farthest|furthest|farther|further|far|back|rear|most distant|farthest away
far_post: >-
  (farthest|furthest|the farthest|the furthest|farther|further|far) (away|away||back) <from_me>|
  (farthest|furthest) (away|) <from_me>|(at|in|towards) the (back|rear|far end) <from_me>
far_from: (farthest|furthest) (away|) <from_me>|from the back <from_me>
far_view: (away|) <from_me>
top_adj: top most|upper most|top|topmost|upper|highest|higher|uppermost
top_post: (on|at the|on the|at the very) top|(highest|furthest|farthest) up
top_from: from the top
bottom_adj: bottom|lowest|lower|bottommost
bottom_post: (at the|on the|at the very) bottom|(lowest|furthest|farthest) down|underneath
bottom_from: from the bottom
big_adj: big|bigger|biggest|large|larger|largest|huge|giant|big|large|wide|wider
big_post: that is (big|bigger|the biggest|larger|the largest|not small)|that isn't small
big_from: (biggest|largest)
small_adj: small|smaller|smallest|little|tiny|small|mini|littlest|narrow
small_post: that is (small|smaller|the smallest|little|not big)|that isn't (big|large)
small_from: smallest
tall_adj: tall|taller|tallest
tall_post: that is (tall|taller|the tallest)
tall_from: tallest
short_adj: short|shorter|shortest|flat|squat
short_post: that is (short|shorter|the shortest)
short_from: shortest
center_adj: center most|exact center|very center|center|central|centermost|most central
center_post: >-
  (directly|right|exactly|||) in the (very||) (center|middle) of (them all|everything|the table|
  all the <bodies>|the group|the pile)|(closest|nearest) to the (center|middle)|in the (dead|) center|in the (very|) (middle|center) of [D the] <setting>
lone_adj: lone|solitary|isolated|single|lonely
lone_post: (all|off|) by itself|(all|) alone|on its own|(separated|apart|away) from the (rest|others|group)
no_view: ""

the_t: "[T [D the] <body>]"
the_one: "[T [D the one]]|[T [D the one]]|[T [D the] <body>]"
maybe_is: <that_is>|||
of_them: "of (those|them|these|the two|the three|that group)|||"
several: two|three|three|four|2|3|several|a few|some|
group: group|cluster|row|line|bunch|set|pile|pair|grouping|string

extreme:
  - "[T [D the] [S <adj>] <body>] [S <adj_view>]"
  - "[T [D the] [S <adj>] <body>] [S <adj_view>]"
  - <the_t> <maybe_is> [S <post>]
  - <the_t> <maybe_is> [S <post>]
  - <the_t> <maybe_is> [S <post>] ([L on] [D the] <setting>|[S out of] [T [D (the|all the)] <bodies>])
  - "[T [D the] [S (first|very first)] <body>] <maybe_is> [S <post>]"
  - "(look for|find|search for|there is|look at) [T [D (a|the|only|all the|)] (<body>|<bodies>)] <then_pick> <the_one> <maybe_is> [S <post>]"
  - "[T [D the] [S <adj>] [D (one|) of the <several>] <bodies>] [S <adj_view>]"
  - <the_t> (.|,) (it is|it's|it should be|it will be) ([T [D the one]]|) [S <post>]
  - "[S <post>] (,|) (there is|you will see|is|pick up|grab) [T [D (a|the)] <body>]"
  - "[S (out of|of|among)] [T [D (the|all the|the <several>)] <bodies>] (,|) <the_one> [S <post>]"
not_extreme:
  - (<the_t> <maybe_is>|) [N not] [T [D the] [S <adj>] [D one]] [S <adj_view>]
  - <the_t> (<that_is> [N not]|(that|which) [N isn't]) [S <post>]
ordinal:
  - "[T [D the] [S <nth>] <body>] [S <from>]"
  - "[T [D (the|)] [S <nth>] ([D one]|)] [S <from>] [S of] [T [D the] <bodies>]"
  - <the_t> <maybe_is> [S (the|) <nth> <from>]
  - <the_t> <maybe_is> [S (the|) <nth> <post>]
  - "[T [D the] [S <nth>] <body>] <maybe_is> [S <post>]"
  - "[T [D the] [S <nth>] <body>] [S <from>]"
  - "[S <from>] (,|) [T [D the] [S <nth>] <body>]"
ordinal_any:
  - "[T ([D the]|) [S <nth>] ([D one]|)] [S <from>]"
  - "[T [D the] [S <nth> <adj>] [D (one|thing)]] [S <adj_view>]"
ordinal_bare: "[T [D the] [S <nth>] <body>]"
ordinal_adj: "[T [D the] [S <nth> <adj>] <body>] [S <adj_view>]"
middle:
  - "[T [D the] [S (middle|middle|center|central)] <body>]"
  - <the_t> <maybe_is> [S (in the middle|in the center|in between|between the other two)]
  - "[T [D the] [S middle] [D (one|) of the (three|3|)] <bodies>]"
  - "[S (of|out of|in the <group> of)] [T [D (the|) three] <bodies>] (,|) <the_one> [S in the middle]"
medium: "[T [D the] [S (medium|medium sized|middle sized|mid sized)] <body>]"
two_ways:
  - <the_t> <maybe_is> [S <post> (and|,|and is|) <post2>]
  - "[T [D the] [S <adj>] <body>] [S <adj_view>] <maybe_is> [S <post2>]"
corner:
  - <the_t> <maybe_is> [S (in|at|on) the <adj> <adj2> (corner|)]
  - "[T [D the] [S <adj> <adj2>] <body>]"
of_the_few:
  - "[S (of|out of)] [T [D the <few>] <bodies>] [S <post>] (,|) <the_one> [S <post2>]"
  - <the_t> [S <post2> (out of|of)] [T [D the <few>] <bodies>] [S <post>]
  - "(there are|you will see|find|look at|do you see|see) [T [D (the|) <few>] <bodies>] [S (together|) <post>] <then_pick> <the_one> [S <post2> <of_them>]"
of_the_group:
  - "[S (in|of|from) the <group> of] [T [D <few> (touching|)] <bodies>] (,|) <the_one> [S <post2>]"
  - <the_t> [S <post2> of the <group> of] [T [D <few>] <bodies>]
  - "(there are|find|look for|locate) [T [D (the|) <few>] <bodies>] [S (that are|) (together|close together|touching|next to each other|in a row|grouped together|adjacent to one another)] <then_pick> <the_one> [S <post2> <of_them>]"
flanked:
  - <the_t> <maybe_is> [S (in|at) the (middle|center) of (the|a) <three_of>] [T <bodies>] [S (<together>|)]
  - "[T [D the] [S (middle|center)] (<body>|[D one])] [S (of|in|from|out of) the <three_of>] [T <bodies>] [S (<together>|)]"
  - "(there are|there is|look for|find|see|do you see|look at) [S (a|the) <three_of>] [T <bodies>] [S (<together>|) (in the middle|in the center|||)] <then_pick> (<the_one> [S in the (middle|center)]|[T [D the] [S (middle|center)] (<body>|[D one])]) [S <of_them>]"
three_of: <group> of (three|3)|<group> of (three|3)|three|3
together: (that are|) (together|close together|touching|all touching|next to each other|in a row|lined up|side by side)
middle_post: in the middle|in the center|in between
then_pick: (.|.|,|and|. now|, then|) (pick up|pick|grab|take|get|i want|it is|choose|select)

# Landmarks. <a> and <b> are filled with one of these.
plain_mark: "[D (the|the|the|the|a|an|another|that|the other|one|)] <body>"
extreme_mark: "[D the] [S <mark_adj>] <body>|[D the] <body> <maybe_is> [S <mark_post>]"
very: directly|just|immediately|right|slightly|||||
beside_rel: >-
  next to|next to|beside|by|near|close to|touching|adjacent to|
  alongside|against|near to|over by|in contact with|that touches
nearest_rel: closest to|closest to|nearest|nearest to|closer to|nearer to|nearer|closet to
away_rel: (farthest|furthest|far|further) (away|) from|not (next to|near|beside|by|touching)|away from
left_rel: (to the|on the|to the|to|) left (side|hand side|||) of
right_rel: (to the|on the|to the|to|) right (side|hand side|||) of
near_rel: in front of|in front of|before|ahead of
far_rel: behind|behind|beyond|past|in back of|after
on_rel: on top of|atop|stacked on|resting on|sitting on|on top of|above|over
under_rel: under|underneath|beneath|below|with|with|containing|holding|that (has|contains|holds)
up_rel: above|north of|up from
down_rel: below|south of|under
related:
  - <the_t> <maybe_is> <relation> [A <a>] [S <rel_view>]
  - <the_t> <maybe_is> <relation> [A <a>] [S <rel_view>]
  - <the_t> <maybe_is> <relation> [A <a>] [S <rel_view>]
  - <the_t> (.|,) (it is|it's|it should be|it will be|this is) <relation> [A <a>] [S <rel_view>]
  - <relation> [A <a>] [S <rel_view>] (,|) (there is|is|you will see|pick up|grab) [T [D (a|the)] <body>]
  - (look at|find|see|locate|look for|there is) [A <a>] <then_pick> <the_t> <maybe_is> <relation> [D (it|it|that|that one)] [S <rel_view>]
related_extreme:
  - "[T [D the] [S <adj>] <body>] [S <adj_view>] <maybe_is> <relation> [A <a>]"
  - <the_t> [S <post> (,|and|)] <maybe_is> <relation> [A <a>]
  - <the_t> [S <post>] (.|,) (it is|it's|it should be) <relation> [A <a>]
related_twice: <the_t> <maybe_is> <relation> [A <a>] [S (and|and is|, and)] <relation2> [B <b>]
chained: <the_t> <maybe_is> <relation> [A <a>] (<that_is>|<that_is>|) <relation2> [B <b>]
between_word: between|between|in between|sandwiched between|in the middle of|halfway between|right between
between:
  - <the_t> <maybe_is> [S <between_word>] [A <a>] [S and] [B <b>]
  - <the_t> <maybe_is> [S <between_word>] [A <a>] [S and] [B <b>]
  - <the_t> <maybe_is> [S <between_word>] [A [D (the|a|) <basic_color>]] [S and] [B (<body>|<bodies>)]
  - <the_t> [S (with|that has)] [A <a>] [S on one side and] [B <b>] [S on the other]
between_two: <the_t> <maybe_is> [S <between_word>] [A [B [D (the two|two|the|the other two|2)] <bodies>]]
surrounded: <the_t> <maybe_is> [S (surrounded by|surrounded by|among|amongst|in the midst of|next to)] [A [D (the|) <several>] <bodies>]
