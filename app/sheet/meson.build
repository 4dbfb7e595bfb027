core_sources += files(
  'adjust.c',
  'clip.c',
  'column-change.c',
  'family.c',
  'fill.c',
  'find.c',
  'fuzzy.c',
  'jump.c',
  'owned.c',
  'range.c',
  'rows.c',
  'trend.c',
)
