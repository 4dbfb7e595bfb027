core_sources += files(
)
subdir('import')
subdir('team')
