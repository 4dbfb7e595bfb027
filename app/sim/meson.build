sim_sources = files(
  'appraisal.c',
  'body.c',
  'casting.c',
  'checkpoint.c',
  'defs.c',
  'event.c',
  'fight.c',
  'forms.c',
  'geometry.c',
  'hash.c',
  'hazards.c',
  'hit.c',
  'individuals.c',
  'lookup.c',
  'machine.c',
  'passives.c',
  'preview.c',
  'record.c',
  'replay.c',
  'rules.c',
  'senses.c',
  'shapes.c',
  'side-view.c',
  'snapshot.c',
  'spawn.c',
  'stall.c',
  'states.c',
  'threats.c',
  'timing.c',
  'view.c',
)

# A tick is many small functions in many files. Compiled as one unit and inlined freely they run
# about a tenth faster. Static names must therefore differ across this folder.
#
# Vectorising is off for the sake of results: where the processor allows, GCC 12 fuses the multiplies
# and adds of a rotation in spite of -ffp-contract=off. It also makes fights a tenth slower.
sim_library = static_library('monstersheet-sim', sim_sources,
  include_directories: '..',
  dependencies: core_libraries,
  c_args: cc.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-slp-vectorize',
                                     '-fno-semantic-interposition',
                                     '--param=max-inline-insns-auto=500',
                                     '--param=max-inline-insns-single=500',
                                     '--param=inline-unit-growth=200'),
  override_options: ['unity=on', 'unity_size=100'],
)
