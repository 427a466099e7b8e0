test(
  'tcunit',
  python,
  args: files('test_tcunit.py'),
  depends: [stc, st_jit],
  env: {
    'STC': stc.full_path(),
    'PYTHONPATH': meson.project_source_root() / 'tests/cli',
    'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  },
  suite: ['cli', 'long'],
  timeout: 240,
)
