core_sources += files(
  'build.c',
  'caveats.c',
  'freeze.c',
  'lookups.c',
  'reach.c',
)
