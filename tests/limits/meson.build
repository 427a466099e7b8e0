foreach name : ['sources', 'data']
  test(
    'limits ' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: [stc, st_jit],
    env: {
      'STC': stc.full_path(),
      'SANITIZED': get_option('b_sanitize') == 'none' ? '' : 'yes',
      'PYTHONPATH': meson.current_source_dir() / '..' / 'cli',
      'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
    },
    suite: name == 'sources' ? 'long' : [],
    timeout: 300,
  )
endforeach
