core_sources += files(
  'cells.c',
  'original.c',
  'passives.c',
  'recipe.c',
  'rewriter.c',
  'splice.c',
)
