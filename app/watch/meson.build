core_sources += files(
  'camera.c',
  'playback.c',
  'recording.c',
  'retime.c',
  'scene.c',
  'subject.c',
)
