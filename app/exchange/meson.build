core_sources += files(
  'csv-reader.c',
  'csv-writer.c',
  'export-csv.c',
  'export-job.c',
  'export-json.c',
  'export-levels.c',
  'export-source.c',
  'export.c',
  'json-writer.c',
  'ledger.c',
  'live-link.c',
  'text-length.c',
)
subdir('engines')
subdir('import')
subdir('team')
subdir('workbook')
