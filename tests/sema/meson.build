test(
  'language',
  executable('test_language', 'test_language.c', dependencies: test_dependencies),
  env: {
    'CASES': meson.current_source_dir() / 'cases',
    'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  },
  timeout: 600,
)
test(
  'limits',
  executable('test_limits', 'test_limits.c', dependencies: test_dependencies),
  timeout: 300,
)
test(
  'library',
  executable('test_library', 'test_library.c', dependencies: test_dependencies),
  suite: 'long',
  timeout: 300,
)
