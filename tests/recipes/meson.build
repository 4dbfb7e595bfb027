core_tests += {
  'recipes-adding': files('adding.c', 'mechanics.c'),
  'recipes-fights': files('fights.c', 'mechanics.c', '../fight/duels.c'),
  'recipes-templates': files('templates.c', 'mechanics.c'),
}
