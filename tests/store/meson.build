foreach name : ['csv', 'database', 'export', 'keeper', 'kills', 'recovery', 'saving', 'source']
  core_tests += {'store-' + name: files('test-@0@.c'.format(name), 'keeping.c', 'support.c')}
endforeach
