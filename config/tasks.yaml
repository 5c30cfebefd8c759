# What the partner may be doing, and the kinds of thing that each task needs.
tasks:
  - name: mix the cake batter
    aliases: [bake a cake, make a cake, make the batter]
    needs: [mixing bowl, flour, sugar, egg, whisk]
  - name: make pancakes
    subgoals:
      - name: whisk the pancake mix
        needs: [flour, egg, milk, mixing bowl]
      - name: fry the pancakes
        needs: [frying pan, spatula, dinner plate]
  - name: make an omelette
    subgoals:
      - name: beat the eggs
        needs: [egg, mixing bowl, whisk]
      - name: fry the omelette
        needs: [frying pan, butter, spatula]
  - name: make tea
    aliases: [have a cup of tea, brew the tea]
    needs: [kettle, mug, tea, teaspoon, sugar]
  - name: make coffee
    aliases: [brew the coffee, have a cup of coffee]
    needs: [coffee, kettle, mug, milk, teaspoon]
  - name: make a salad
    subgoals:
      - name: chop the vegetables
        needs: [chopping board, chef's knife, lettuce, tomato]
      - name: serve the salad
        aliases: [dish up the salad, dress the salad]
        needs: [serving bowl, oil, serving spoon]
  - name: make a sandwich
    subgoals:
      - name: slice the bread
        needs: [bread, bread knife, chopping board]
      - name: fill the sandwich
        needs: [butter, butter knife, cheese, side plate]
  - name: cook pasta
    aliases: [make spaghetti]
    subgoals:
      - name: boil the pasta
        needs: [saucepan, salt, pasta, wooden spoon]
      - name: drain the pasta
        needs: [colander, serving bowl]
  - name: make soup
    subgoals:
      - name: chop the onion
        needs: [onion, chef's knife, chopping board]
      - name: boil the soup
        needs: [saucepan, oil, wooden spoon]
      - name: serve the soup
        needs: [ladle, soup bowl]
  - name: make toast
    needs: [bread, butter, butter knife, jam, side plate]
  - name: set the table
    aliases: [lay the table]
    needs: [dinner plate, fork, butter knife, glass, napkin]
  - name: wash the dishes
    aliases: [wash up, do the dishes, do the washing up]
    needs: [sponge, soap, towel]
