fight_scenes = files('scenes.c')

foreach name : ['hits', 'passives', 'skills', 'behaviours', 'snapshots', 'replays', 'skipping']
  core_tests += {'sim-' + name: files(name + '.c', 'stage.c') + fight_scenes}
endforeach
