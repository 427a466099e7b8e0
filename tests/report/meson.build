test(
  'report api',
  executable(
    'test_api',
    'test_api.c',
    link_args: failing_allocations,
    dependencies: test_dependencies,
  ),
  suite: 'report',
  timeout: 120,
)

foreach name : ['compare', 'tests']
  test(
    'report @0@ page'.format(name),
    python,
    args: files('test_@0@_page.py'.format(name)),
    depends: [stc, st_jit],
    env: {
      'STC': stc.full_path(),
      'PYTHONPATH': meson.project_source_root() / 'tests' / 'cli',
      'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
    },
    suite: ['report', 'long'],
    timeout: 180,
  )
endforeach
