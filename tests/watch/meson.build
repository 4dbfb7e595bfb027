core_tests += {
  'watch-examples': files('test-examples.c'),
  'watch-playback': files('test-playback.c'),
  'watch-retime': files('test-retime.c'),
  'watch-scene': files('test-scene.c'),
  'watch-subject': files('test-subject.c'),
}
