foreach name, suite : {'limits': 'limits', 'bombs': 'limits', 'largest': 'slow'}
  test(name, find_program('python3'),
       args: [files('test_@0@.py'.format(name)), cli, get_option('b_sanitize')],
       env: test_env, protocol: 'tap', suite: suite, timeout: 600)
endforeach
