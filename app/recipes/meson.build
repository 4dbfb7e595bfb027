core_sources += files('cautions.c', 'mechanic.c', 'recipe.c', 'skill-rank.c')
core_sources += gnome.compile_resources('recipes-resources',
                                        '../../data/recipes/recipes.gresource.xml',
                                        source_dir: '../../data/recipes', c_name: 'ms_recipes')
