test('window-files', find_program('test_files.py'), args: [gui, cli], suite: 'window',
     is_parallel: false, timeout: 600)
test('window-sheet', find_program('test_sheet.py'), args: gui, suite: 'window',
     is_parallel: false, timeout: 600)
test('window-export', find_program('test_export.py'), args: gui, suite: 'window',
     is_parallel: false, timeout: 600)
test('window-arena', find_program('test_arena.py'), args: gui, suite: 'window',
     is_parallel: false, timeout: 600)
