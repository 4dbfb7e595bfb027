core_sources += files(
  'first-fights.c',
  'import.c',
  'key-pairs.c',
  'matching.c',
  'name-map.c',
  'notes.c',
  'player.c',
  'report.c',
  'returned-names.c',
  'returned-rows.c',
  'returned.c',
  'trial.c',
  'update.c',
)

subdir('csv-utility')
subdir('families')
subdir('original')
subdir('plan')
subdir('read')
