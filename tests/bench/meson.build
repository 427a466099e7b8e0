baselines = []
foreach name : ['array_telemetry', 'logic_conveyor', 'real_tanks', 'seq_filler', 'string_telegram']
  baselines += executable(name, name + '.c', override_options: ['optimization=2'])
endforeach
alias_target('bench-programs', baselines, executable('host', 'host.c', dependencies: libst_dep))

workloads = files('workloads.py')
test(
  'baseline checksums',
  python,
  args: [workloads, '--baselines', meson.current_build_dir()],
  depends: baselines,
)
foreach engine : engines
  test(
    'benchmark checksums on ' + engine,
    python,
    args: [workloads, '--stc', stc, '--engine', engine],
    depends: st_jit,
    suite: 'long',
    timeout: 300,
  )
endforeach
