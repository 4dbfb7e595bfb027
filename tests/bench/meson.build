bench_dep = declare_dependency(
  link_with: static_library('bench-support', 'support.c', include_directories: '..',
                            dependencies: core_dep),
  include_directories: '..',
  dependencies: core_dep,
)
benchmark('panels', executable('bench-panels', 'panels.c', dependencies: bench_dep))
benchmark('fights', executable('bench-fights', 'fights.c', fight_scenes,
                               dependencies: [bench_dep, support_dep]),
          env: test_env, timeout: 120)

benchmark('editing', executable('bench-editing', 'editing.c', dependencies: bench_dep),
          args: files('calc_inherit.py'), timeout: 600)
benchmark('files', find_program('files.py'), timeout: 300,
          args: [cli, executable('bench-files', 'files.c', dependencies: bench_dep)])
benchmark('exchange', find_program('python3'), args: [files('exchange.py'), cli], timeout: 600)
benchmark('balance', executable('bench-balance', 'balance.c', fight_scenes,
                                dependencies: [bench_dep, support_dep]),
          env: test_env, timeout: 120)
benchmark('workbook', find_program('workbook.py'), args: cli, timeout: 300)
