editor_lifetime = executable('editor-lifetime', 'editor-lifetime.c',
                             dependencies: [support_dep, ui_dep])
report_test = executable('report', 'report.c', 'widgets.c', '../balance/duel.c',
                         dependencies: [support_dep, ui_dep])

shell_test = executable('shell', 'shell.c', 'widgets.c', dependencies: [support_dep, ui_dep])

# test_NAME.py, and the programs that it takes after the window's.
window_tests = {
  'arena': [],
  'balance': [report_test],
  'commands': [],
  'export': [],
  'files': [cli],
  'import': [],
  'panels': [editor_lifetime],
  'sheet': [],
  'shell': [shell_test],
}

foreach name, programs : window_tests
  test('window-' + name, find_program('test_' + name + '.py'), args: [gui, programs],
       suite: 'window', is_parallel: false, timeout: 600)
endforeach

# It takes minutes, and what it meets depends on timing. Run it with: ./dev test --suite monkey
add_test_setup('usual', exclude_suites: 'monkey', is_default: true)
test('window-monkey', find_program('test_monkey.py'), suite: 'monkey', is_parallel: false,
     args: [gui, cli, meson.project_source_root() / 'data/examples/emberwood'], timeout: 1200)
