core_sources += files(
  'csv-reader.c',
  'csv-writer.c',
  'export-csv.c',
  'export-json.c',
  'export-source.c',
  'export.c',
)
subdir('import')
subdir('team')
