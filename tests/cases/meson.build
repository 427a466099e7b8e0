foreach engine : engines
  test(
    'semantics cases on ' + engine,
    python,
    args: [files('run_cases.py'), stc, '--engine', engine],
    depends: st_jit,
    timeout: 300,
  )
endforeach

if z3.found()
  test('proof cases', python, args: [files('run_proofs.py'), stc], depends: st_solve, timeout: 300)

  # The verdicts do not depend on the build, so a sample is enough to look for memory errors.
  sample = get_option('b_sanitize') == 'none' ? [] : ['--every', '3']
  test(
    'harder proof cases',
    python,
    args: [files('run_proofs.py'), stc, '--cases', files('proofs_more.jsonl'), sample],
    depends: st_solve,
    timeout: 600,
  )
endif
