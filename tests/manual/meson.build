# The examples link libst by what pkg-config says alone, which an instrumented library does not allow.
if is_standalone and get_option('b_sanitize') == 'none' and not get_option('b_coverage')
  test(
    'manual',
    python,
    args: files('test_manual.py'),
    depends: [libst_shared, programs, host_tank],
    env: {'BUILD': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'},
    suite: 'manual',
    timeout: 120,
  )
endif
