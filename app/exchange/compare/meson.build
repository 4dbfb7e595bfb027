core_sources += files(
  'alignment.c',
  'buckets.c',
  'match-rows.c',
  'pairing.c',
  'row-runs.c',
)
