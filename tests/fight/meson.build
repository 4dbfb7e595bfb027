fight_samples = files('samples.c')

foreach name : ['hits', 'passives', 'past-shots', 'skills', 'behaviours', 'snapshots', 'replays',
                'skipping', 'digests', 'timeouts', 'unit-grid', 'sides', 'forecasts', 'rates',
                'abilities', 'agreement', 'effects', 'choices', 'turns', 'runs']
  core_tests += {'fight-' + name: files(name + '.c', 'duels.c') + fight_samples}
endforeach

test('fight-digests-unoptimised',
     executable('test-fight-digests-unoptimised', 'digests.c', 'duels.c', fight_samples, fight_sources,
                dependencies: support_dep, override_options: ['optimization=0']),
     env: test_env, protocol: 'tap', suite: 'core', timeout: 180)
