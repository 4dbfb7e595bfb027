core_sources += files(
  'csv-reader.c',
  'csv-writer.c',
  'export-csv.c',
  'export-job.c',
  'export-json.c',
  'export-levels.c',
  'export-source.c',
  'export-xlsx.c',
  'export.c',
  'live-link.c',
)
core_libraries += dependency('xlsxwriter')
subdir('engines')
subdir('import')
subdir('team')
