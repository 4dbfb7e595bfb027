core_sources += files(
  'build.c',
  'caveats.c',
  'charts.c',
  'freeze.c',
  'reach.c',
)
