core_sources += files(
  'kinds.c',
  'passives.c',
  'unfold.c',
)
