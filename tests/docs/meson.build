test('tables-page', executable('tables-page', 'tables-page.c', dependencies: core_dep),
     args: meson.project_source_root() / 'docs/tables.md', env: test_env, suite: 'core')
test('examples-in-docs', find_program('python3'), args: [files('test_examples.py'), cli],
     env: test_env, protocol: 'tap', suite: 'slow', timeout: 600)
