test(
  'scenario library',
  executable(
    'test_scenario',
    'test_library.c',
    dependencies: test_dependencies,
    link_args: failing_allocations,
  ),
  suite: 'scenario',
  timeout: 120,
)

# Debian's package serves Debian's Python, which need not be the first on the PATH.
schema_python = import('python').find_installation(
  '/usr/bin/python3',
  modules: ['jsonschema'],
  required: false,
)
foreach name : ['steps', 'assertions', 'files', 'plans', 'command', 'schema']
  test(
    'scenario ' + name,
    name == 'schema' and schema_python.found() ? schema_python : python,
    args: files('test_@0@.py'.format(name)),
    depends: [stc, st_jit],
    env: {
      'STC': stc.full_path(),
      'PYTHONPATH': meson.project_source_root() / 'tests/cli',
      'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
    },
    suite: ['scenario', name in ['files', 'schema'] ? 'long' : []],
    timeout: 300,
  )
endforeach
