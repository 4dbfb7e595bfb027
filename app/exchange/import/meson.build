core_sources += files(
  'infer.c',
  'numeral.c',
)
