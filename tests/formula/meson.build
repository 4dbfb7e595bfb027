core_tests += {
  'formula': files('test-formula.c'),
  'name': files('test-name.c'),
  'number': files('test-number.c'),
  'value': files('test-value.c'),
}
