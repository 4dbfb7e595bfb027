test('window-files', find_program('test_files.py'), args: [gui, cli], suite: 'window',
     is_parallel: false, timeout: 600)
test('window-sheet', find_program('test_sheet.py'), args: gui, suite: 'window',
     is_parallel: false, timeout: 600)
test('window-export', find_program('test_export.py'), args: gui, suite: 'window',
     is_parallel: false, timeout: 600)
test('window-arena', find_program('test_arena.py'), args: gui, suite: 'window',
     is_parallel: false, timeout: 600)

editor_lifetime = executable('editor-lifetime', 'editor-lifetime.c',
                             dependencies: [support_dep, ui_dep])
test('window-panels', find_program('test_panels.py'), args: [gui, editor_lifetime], suite: 'window',
     is_parallel: false, timeout: 600)
report_test = executable('report', 'report.c', '../balance/duel.c',
                         dependencies: [support_dep, ui_dep])
test('window-balance', find_program('test_balance.py'), args: [gui, report_test], suite: 'window',
     is_parallel: false, timeout: 600)
test('window-import', find_program('test_import.py'), args: gui, suite: 'window',
     is_parallel: false, timeout: 600)
