core_sources += files(
  'attention.c',
  'camera.c',
  'playback.c',
  'recording.c',
  'retime.c',
  'scene.c',
  'state-graph.c',
  'subject.c',
)
