# Model-labelled knowledge of household things. `|` separates phrases.

# Each line is the names of one kind, its usual name first.
kinds:
  - mug|coffee mug|coffee cup|tea mug
  - cup|drinking cup|beaker
  - teacup|tea cup
  - glass|tumbler|drinking glass
  - wine glass|goblet
  - bowl
  - plate|dinner plate
  - saucer
  - platter|serving plate
  - tray
  - pot|saucepan|cooking pot|stockpot
  - pan|frying pan|skillet|fry pan
  - wok
  - baking tray|baking sheet|cookie sheet
  - cake tin|cake pan
  - lid|cover
  - kettle|tea kettle
  - teapot|tea pot
  - jug|pitcher|carafe
  - bottle
  - flask|thermos
  - jar
  - can|tin|tin can
  - box|carton
  - packet|package|pack|pouch
  - bag|sack
  - basket|hamper
  - bucket|pail
  - tub|tupperware
  - vase
  - spoon|teaspoon|tablespoon
  - ladle|soup ladle|dipper
  - scoop
  - fork
  - knife|blade
  - butter knife|table knife
  - cleaver
  - chopsticks
  - spatula|turner|flipper|fish slice
  - whisk|egg beater
  - tongs
  - peeler
  - grater|shredder
  - colander|strainer
  - sieve|sifter
  - funnel
  - rolling pin
  - masher
  - tenderizer|tenderiser|meat mallet
  - corkscrew
  - can opener|tin opener
  - cutting board|chopping board
  - scale|scales
  - timer
  - thermometer
  - oven glove|oven mitt|potholder
  - apron
  - salt shaker|salt|salt cellar
  - pepper shaker|pepper mill|pepper grinder
  - sponge|dish sponge|scrubber|scourer
  - cloth|rag|dishcloth
  - towel|tea towel
  - napkin|serviette
  - paper towel|kitchen roll|paper towel roll
  - tissue|kleenex
  - soap|detergent|washing up liquid|dish soap
  - brush
  - broom
  - mop
  - dustpan
  - toaster
  - blender|liquidiser
  - mixer
  - microwave
  - oven
  - stove|cooker|hob|stovetop|burner
  - fridge|refrigerator
  - freezer
  - dishwasher
  - coffee maker|coffee machine
  - sink|basin
  - tap|faucet
  - counter|countertop|worktop|work surface
  - table|dining table
  - desk
  - shelf|ledge
  - rack
  - cupboard|cabinet
  - pantry|larder
  - wardrobe|closet
  - drawer
  - bin|trash can|garbage can|rubbish bin|trash|wastebasket|garbage
  - chair
  - stool
  - bench
  - sofa|couch|settee
  - bed
  - floor|ground
  - rug|carpet|mat
  - pillow|cushion
  - blanket|quilt|duvet
  - lamp
  - candle
  - torch|flashlight
  - plant|potted plant|houseplant
  - flower
  - apple
  - banana
  - orange
  - tangerine|clementine|mandarin
  - lemon
  - lime
  - pear
  - peach
  - plum
  - grape
  - strawberry
  - cherry
  - mango
  - melon|watermelon
  - pineapple
  - avocado
  - tomato
  - potato|spud
  - carrot
  - onion
  - garlic
  - lettuce
  - cabbage
  - broccoli
  - cucumber
  - courgette|zucchini
  - aubergine|eggplant
  - pepper|capsicum
  - mushroom
  - corn|maize
  - bread|loaf
  - bun|bread roll
  - bagel
  - sandwich
  - pizza
  - hot dog
  - burger|hamburger
  - cake
  - muffin|cupcake
  - donut|doughnut
  - cookie|biscuit
  - cracker
  - crisps|chips
  - candy|sweets
  - chocolate
  - cereal|cornflakes
  - pasta|spaghetti|noodles
  - rice
  - flour
  - sugar
  - baking powder
  - egg
  - butter
  - cheese
  - yogurt|yoghurt
  - cream
  - chicken
  - sausage
  - fish
  - oil
  - vinegar
  - ketchup
  - mustard
  - mayonnaise|mayo
  - jam|jelly|marmalade
  - honey
  - cinnamon
  - soup
  - milk
  - water
  - juice
  - soda|soft drink|pop
  - cola|coke
  - beer|lager
  - wine
  - tea
  - coffee
  - phone|cell phone|mobile phone|mobile|cellphone|smartphone|telephone
  - laptop|computer
  - tablet|ipad
  - tv|television|telly
  - monitor|screen
  - remote|remote control|clicker
  - keyboard
  - mouse
  - camera
  - headphones|headset|earphones
  - charger
  - cable|cord|wire
  - battery
  - clock
  - watch|wristwatch
  - book|novel
  - magazine
  - newspaper
  - notebook|notepad
  - envelope
  - pen|biro
  - pencil
  - marker|felt tip
  - crayon
  - eraser|rubber
  - ruler
  - scissors|shears
  - stapler
  - tape
  - glue|adhesive
  - hammer|mallet
  - screwdriver
  - wrench|spanner
  - pliers
  - drill
  - saw
  - screw
  - nail
  - bolt
  - key
  - wallet
  - handbag|purse
  - backpack|rucksack
  - suitcase|luggage
  - credit card|card|bank card
  - umbrella
  - spectacles|eyeglasses
  - car|automobile
  - bicycle|bike
  - motorcycle|motorbike
  - airplane|aeroplane|plane
  - truck|lorry
  - violin|fiddle
  - racket|racquet
  - shovel|spade
  - cilantro|coriander
  - shrimp|prawn
  - bandage|plaster|band aid
  - vacuum|hoover|vacuum cleaner
  - diaper|nappy
  - hat|cap
  - coat|jacket
  - shirt
  - sweater|jumper
  - trousers|pants
  - sock
  - shoe|sneaker|trainer
  - glove|mitten
  - scarf
  - tie
  - toothbrush
  - toothpaste
  - comb
  - razor
  - shampoo
  - hair dryer|hair drier
  - medicine|pills|medication
  - ball|sphere|sports ball
  - block|cube|brick
  - cylinder
  - teddy bear|teddy|stuffed animal
  - doll
  - frisbee
  - statue|figurine|sculpture
  - picture|photo|photograph

# More general words, and what things are for. Each is true of the kinds that it lists.
general:
  cup: mug|teacup
  glass: wine glass
  knife: cleaver
  spoon: ladle
  pan: wok
  bag: handbag|backpack
  box|square: block
  dish: plate|bowl|saucer|platter|ramekin|tureen|casserole|gravy boat
  crockery|tableware|dishware|china: plate|bowl|saucer|platter|mug|cup|teacup|teapot
  drinkware|to drink from|to drink out of|for drinking:
    mug|cup|teacup|glass|wine glass|stein|tankard|flute
  cookware|to cook in|to cook with|for cooking:
    pot|pan|wok|baking tray|griddle|casserole|steamer|dutch oven|pressure cooker
  to bake in|for baking|bakeware: baking tray|cake tin
  to fry with|to fry in|for frying: pan|wok
  to boil water|to boil water in|for boiling: kettle|pot
  container|vessel|receptacle|to put things in:
    jar|box|can|tub|bottle|bowl|basket|bucket|jug|pot|cup|mug|flask|vase|glass|
    canister|crate|barrel|tube|vial|jerrycan|lunchbox|decanter|urn|caddy|packet|bag|
    bin
  cutlery|silverware|flatware|to eat with: spoon|fork|knife|butter knife|chopsticks
  utensil|implement:
    spoon|fork|knife|butter knife|ladle|spatula|whisk|tongs|peeler|masher|scoop|
    grater|chopsticks|skimmer|zester|baster|pestle|nutcracker|spork|skewer|corkscrew|
    can opener|rolling pin|sieve|colander|tenderizer|garlic press|bottle opener|
    pizza cutter|mandoline
  to stir with|to mix with|for stirring|for mixing|stirrer: spoon|whisk|spatula|ladle
  to cut with|to chop with|to slice with|for cutting|for chopping|cutter: knife|cleaver|scissors
  to cut on|to chop on: cutting board
  to spread with|for spreading: butter knife|knife
  to scoop with|to serve with|for serving: ladle|scoop|spoon
  to flip with|for flipping: spatula|tongs
  to drain with|to strain with|for draining: colander|sieve
  to mix in: bowl
  to eat from|to eat off|to eat on: plate|bowl
  to pour from|to pour with: jug|kettle|teapot|bottle
  to weigh with|for weighing: scale
  to measure with|for measuring: ruler|scale|thermometer
  to clean with|to wipe with|to wash with|for cleaning|for wiping:
    sponge|cloth|towel|paper towel|brush|napkin|mop|soap
  to dry with|for drying: towel|cloth|paper towel
  to sweep with: broom|brush
  to write with|to draw with|for writing: pen|pencil|marker|crayon
  to write on|to write in: notebook
  to read|for reading: book|magazine|newspaper
  to sit on|seat: chair|stool|bench|sofa
  to wear|clothing|clothes|garment:
    hat|coat|shirt|sweater|trousers|sock|shoe|glove|scarf|tie|apron|dress|skirt|
    shorts|jeans|hoodie|boot|sandal|slipper|belt|vest|helmet|blouse
  toy|to play with:
    ball|block|teddy bear|doll|frisbee|puzzle|lego|kite|yoyo|marble|dice|rattle|
    balloon|rubber duck
  tool:
    hammer|screwdriver|wrench|pliers|drill|saw|scissors|chisel|clamp|file|crowbar|
    trowel|shovel|rake|axe|hatchet|level|tape measure|soldering iron|allen key|sander|
    hacksaw|vise|tweezers|scalpel|caliper|paintbrush
  appliance|machine:
    toaster|blender|mixer|microwave|oven|stove|fridge|freezer|dishwasher|coffee maker|
    kettle|juicer|iron|fan|heater|vacuum|grinder|fryer|food processor|hair dryer|
    washing machine
  device|gadget|electronics:
    phone|laptop|tablet|tv|remote|camera|headphones|monitor|printer|router|speaker|
    radio|calculator|controller|microphone|projector|console|mouse|keyboard|charger
  furniture:
    table|desk|chair|stool|bench|sofa|bed|wardrobe|cupboard|shelf|dresser|nightstand|
    bookcase|armchair|ottoman|sideboard
  light: lamp|torch|candle
  stationery:
    pen|pencil|marker|eraser|ruler|stapler|notebook|envelope|highlighter|paperclip|
    folder|binder|clipboard|sharpener|crayon
  fruit:
    apple|banana|orange|tangerine|lemon|lime|pear|peach|plum|grape|strawberry|cherry|
    mango|melon|pineapple|papaya|kiwi|apricot|nectarine|grapefruit|pomegranate|fig|
    date|coconut|guava|lychee|persimmon|raspberry|blueberry|blackberry|cranberry|
    cantaloupe|quince|satsuma|plantain
  citrus: orange|tangerine|lemon|lime|grapefruit|satsuma
  berry: strawberry|raspberry|blueberry|blackberry|cranberry
  vegetable|veggie|veg:
    tomato|potato|carrot|onion|lettuce|cabbage|broccoli|cucumber|courgette|aubergine|
    pepper|mushroom|corn|leek|celery|spinach|kale|radish|turnip|parsnip|beetroot|
    beet|cauliflower|asparagus|artichoke|pumpkin|squash|pea|bean|shallot|scallion|yam|
    okra|fennel|garlic|chili|sprout
  food|to eat:
    apple|banana|orange|pear|peach|grape|strawberry|mango|tomato|potato|carrot|
    broccoli|lettuce|bread|bun|bagel|sandwich|pizza|hot dog|burger|cake|muffin|donut|
    cookie|cracker|crisps|chocolate|cereal|pasta|rice|egg|cheese|yogurt|chicken|
    sausage|fish|soup|lasagna|salad|sushi|taco|burrito|croissant|baguette|toast|
    pancake|omelette|tortilla|dumpling|tofu|oatmeal|salmon|tuna|shrimp|pie|steak|ham|
    bacon|pretzel|popcorn
  snack|to snack on:
    cookie|cracker|crisps|candy|chocolate|apple|banana|muffin|pretzel|popcorn|peanut|
    almond|walnut|granola|nachos|raisin
  dessert|treat|pudding:
    cake|muffin|donut|cookie|candy|chocolate|brownie|pie|tart|cheesecake|ice cream|
    custard|waffle|pastry|macaron
  meat: chicken|sausage|burger|beef|pork|ham|bacon|steak|lamb|turkey|salami|meatball
  dairy: milk|butter|cheese|yogurt|cream
  drink|beverage|to drink:
    milk|water|juice|soda|cola|beer|wine|tea|coffee|lemonade|smoothie|cider|cocoa|
    espresso|latte|milkshake|whiskey|vodka|champagne|tonic
  soda|soft drink: cola
  alcohol|booze: beer|wine|cider|whiskey|vodka|rum|gin|champagne
  condiment|sauce:
    ketchup|mustard|mayonnaise|vinegar|relish|salsa|pesto|soy sauce|chutney|syrup|
    dressing
  seasoning|spice|shaker:
    salt shaker|pepper shaker|cinnamon|paprika|cumin|nutmeg|turmeric|oregano|basil|
    thyme|rosemary|parsley|ginger|vanilla|saffron
  sweetener|to sweeten with: sugar|honey
  herb: basil|oregano|thyme|rosemary|parsley|mint|cilantro|dill
  nut: peanut|almond|walnut|cashew|hazelnut
  footwear: shoe|boot|sandal|slipper
  jewelry|jewellery: ring|necklace|bracelet|earring|brooch
  toiletry|toiletries:
    toothbrush|toothpaste|shampoo|razor|comb|deodorant|lotion|perfume|sunscreen|floss
  instrument: guitar|violin|piano|flute|drum|trumpet|ukulele|harmonica
  flower: rose|tulip|daisy|lily|orchid|sunflower
  animal|pet: dog|cat|bird|rabbit|horse|cow|sheep|bear|elephant|giraffe|zebra|duck
  vehicle: car|truck|bus|bicycle|motorcycle|train|airplane|boat
  fastener|hardware: screw|nail|bolt|washer|rivet
  medical supplies|first aid: bandage|syringe|medicine|gauze|inhaler
  glassware|labware: glass|wine glass|test tube|petri dish|pipette
  sports equipment: ball|racket|bat|skateboard|dumbbell|frisbee
  shape: block|ball|cylinder|cone|pyramid|prism

# People, and detectors, often call these by one another's names.
confusable:
  - cup|glass|mug|teacup
  - pot|pan
  - kettle|teapot
  - jar|can|tub
  - jar|bottle
  - bottle|flask|vase
  - box|packet
  - plate|saucer|platter
  - colander|sieve
  - ladle|scoop
  - lettuce|cabbage
  - cloth|towel|napkin
  - table|desk
  - table|counter
  - orange|tangerine
  - book|notebook
  - pen|marker
  - tv|monitor
