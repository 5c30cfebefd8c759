# Phrases about colour, as the colour reader gets them: a noun has become "one".
# Slots: <color>, and for comparisons <more> and its opposite <less>.

color_named:
  - <color>
  - <color>
  - the <color> one
  - the <color> one
  - (the|a|that|my|your|some|both|all the|two|any|the other|another) <color> (one|ones|thing|)
  - (the|a) (<quality>|) <color> (<quality>|colored|coloured|looking|) (one|thing|object|<shape_word>)
  - (the|a|) <hedge> <color> (one|)
  - the one (that is|that's|which is|that looks|in) (<hedge>|) <color>
  - (it's|it is|i think|maybe|) <color> (ish|maybe|i think|i guess|color|shade|)
hedge: kind of|sort of|kinda|sorta|mostly|more or less|somewhat|slightly|almost|like|fairly|vaguely
quality: >-
  plastic|ceramic|clean|dirty|empty|full|new|old|nice|usual|favorite|spare|round|plain|good|cold|hot|
  sliced|cooked|other|same|only|fresh|wet|dry|heavy|whole
shape_word: mug|cup|bowl|plate|block|cube|box|jar|spoon|can|pot|pan|book|ball|item|patch|dish|bag|pen

color_compared:
  - (the|the|a|) <more> (one|one|ones|thing|shade|)
  - the <more> (one|) of (the two|them|those|these|the bunch|all)
  - the one (that is|that's|which is|that looks) <more>
  - (the|) (slightly|much|a bit|little) <more> (one|)
color_compared_named:
  - (the|the|) <more_than> <color> (one|one|)
  - (the|the|) <more_than> <color> (one|one|)
  - the <more_than> (one|) of the (two|three|) <color> (ones|)
  - the <color> one (that is|that's|) (the|) <more_than> (one|)
  - <color> (but|the|) <more_than> (one|)
color_of_two:
  - (not|isn't) the <less> one
  - the one (that isn't|that's not|not) (as|so|) <less>
  - the (less|least) <less_plain> one
color_of_two_named:
  - (the|) <color> (one|) (but|) not the <less> one
  - the (less|least) <less_plain> <color> (one|)
  - not the <less> <color> (one|) the other <color> (one|)
color_negated:
  - (not|but not|except|anything but) (the|) <color> (one|ones|)
  - (the|a) one (that isn't|that is not|that's not|which isn't|not|other than the|not the) <color> (one|)
  - the non <color> one
color_absent:
  - (the|a|that|this|my|your|some|both|all the|two|three|any|the other|another|) (<quality>|) (one|ones|thing|object)
  - (the|a) (<quality>|) <shape_word>
  - it|that|them|this|something|anything|these|those|the|a|of the|the one that is|the one that's

dark_word: <dark_plain>|<dark_than>|<dark_than>
light_word: <light_plain>|<light_than>|<light_than>
bright_word: <bright_plain>|<bright_than>|<bright_than>
dull_word: <dull_plain>|<dull_than>|<dull_than>
dark_plain: dark
light_plain: light|light|pale
bright_plain: bright|bright|vivid|saturated|colorful|vibrant|intense
dull_plain: dull|dull|muted|drab|faded|washed out|greyish
dark_than: darker|darker|darkest|darkest|deeper|deepest|more dark
light_than: lighter|lighter|lightest|lightest|paler|palest|whiter|more pale
bright_than: brighter|brighter|brightest|(more|most) <bright_plain>
dull_than: duller|duller|dullest|greyer|greyest|(more|most) <dull_plain>
