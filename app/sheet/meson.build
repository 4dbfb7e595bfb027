core_sources += files(
  'column-change.c',
  'fuzzy.c',
  'jump.c',
  'owned.c',
  'trend.c',
)
