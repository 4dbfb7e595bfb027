core_libraries += dependency('zlib')
core_sources += configure_file(output: 'folders.h', configuration: {
  'MS_DATA_FOLDER': '"@0@"'.format(get_option('datadir')),
  'MS_SOURCE_FOLDER': '"@0@"'.format(meson.project_source_root()),
})

core_sources += files(
  'become.c',
  'claim.c',
  'commit-plan.c',
  'database-read.c',
  'database-write.c',
  'delta-replay.c',
  'delta.c',
  'disk.c',
  'format.c',
  'installation.c',
  'journal.c',
  'keeper-open.c',
  'keeper-watch.c',
  'keeper.c',
  'project.c',
  'recorder.c',
  'source-read.c',
  'source-sheet.c',
  'source-write.c',
  'stage.c',
)
