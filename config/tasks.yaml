# What the partner may be doing, and the kinds of thing that each task needs.
tasks:
  - name: mix the cake batter
    aliases: [bake a cake, make a cake, make the batter]
    needs: [mixing bowl, flour, sugar, egg, whisk]
  - name: serve the salad
    aliases: [dish up the salad]
    needs: [serving bowl, plate, fork]
  - name: make tea
    aliases: [have a cup of tea]
    needs: [kettle, mug, tea, sugar]
