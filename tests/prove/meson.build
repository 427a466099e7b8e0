test('prover terms', executable('test_terms', 'test_terms.c', dependencies: test_dependencies), suite: 'prove', timeout: 120)
test('prover request', executable('test_request', 'test_request.c', dependencies: test_dependencies), suite: 'prove')
test(
  'prover scans',
  python,
  args: [files('test_scans.py'), executable('lockstep', 'lockstep.c', dependencies: libst_private_dep, include_directories: '..')],
  suite: ['prove', 'long'],
  timeout: 300,
)
if z3.found()
  test(
    'prover operations',
    executable('test_operations', 'test_operations.c', dependencies: [check_dep, libst_prove_dep]),
    suite: 'prove',
    timeout: 300,
  )
  test(
    'prover verdicts',
    executable(
      'test_verdicts',
      'exhaust.c',
      'programs.c',
      'test_verdicts.c',
      c_args: '-DSOLVER_PROGRAM="@0@"'.format(st_solve.full_path()),
      dependencies: test_dependencies,
    ),
    depends: st_solve,
    suite: ['prove', 'long'],
    timeout: 600,
  )
endif
