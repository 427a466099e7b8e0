foreach name : ['stc', 'run', 'compare', 'edit', 'index', 'ground', 'prove', 'diff']
  test(
    'cli ' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: [stc, st_jit, compare_presets, prove_interlock, st_solve],
    env: {
      'STC': stc.full_path(),
      'COMPARE_PRESETS': compare_presets.full_path(),
      'PROVE_INTERLOCK': prove_interlock.full_path(),
      'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
    },
    suite: ['cli', name in ['stc', 'edit', 'prove', 'diff'] ? 'long' : []],
    timeout: 120,
  )
endforeach
