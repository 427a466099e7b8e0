foreach engine : engines
  test(
    'semantics cases on ' + engine,
    python,
    args: [files('run_cases.py'), stc, '--engine', engine],
    depends: st_jit,
    suite: 'long',
    timeout: 300,
  )
endforeach

if z3.found()
  test('proof cases', python, args: [files('run_proofs.py'), stc], depends: st_solve, timeout: 300)

  test(
    'harder proof cases',
    python,
    args: [files('run_proofs.py'), stc, '--cases', files('proofs_more.jsonl')],
    depends: st_solve,
    suite: 'long',
    timeout: 600,
  )
endif
