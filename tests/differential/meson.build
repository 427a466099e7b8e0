kinds = {'random': [], 'crowded': ['--crowded', '--count', '12']}
foreach kind, options : kinds
  test(
    kind + ' programs on both engines',
    python,
    args: [files('differ.py'), '--stc', stc, options],
    depends: st_jit,
    is_parallel: false, # it uses every core itself
    timeout: 300,
  )
endforeach
