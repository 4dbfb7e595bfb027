fight_scenes = files('scenes.c')

foreach name : ['hits', 'passives', 'skills', 'behaviours', 'snapshots', 'replays', 'skipping',
                'digests', 'stalls', 'crowds']
  core_tests += {'sim-' + name: files(name + '.c', 'stage.c') + fight_scenes}
endforeach

test('sim-digests-unoptimised',
     executable('test-sim-digests-unoptimised', 'digests.c', 'stage.c', fight_scenes, sim_sources,
                dependencies: support_dep, override_options: ['optimization=0']),
     env: test_env, protocol: 'tap', suite: 'core', timeout: 180)
