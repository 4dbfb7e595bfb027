cli_sources = files(
  'check.c',
  'cli.c',
  'edit.c',
  'export.c',
  'factor.c',
  'import.c',
  'main.c',
)

cli = executable('monstersheet-cli', cli_sources, dependencies: core_dep, install: true)
