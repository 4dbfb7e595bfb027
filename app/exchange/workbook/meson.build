core_libraries += dependency('xlsxwriter')
core_sources += files(
  'baseline.c',
  'export-xlsx.c',
  'writer.c',
)
