test('tables-page', executable('tables-page', 'tables-page.c', dependencies: core_dep),
     args: meson.project_source_root() / 'docs/tables.md', env: test_env, suite: 'core')
