core_sources += files(
  'align.c',
  'pairing.c',
)
