jobs = static_library(
  'jobs',
  'jobs.c',
  'jobs_proving.c',
  'jobs_running.c',
  'jobs_sources.c',
  'jobs_testing.c',
  c_args: '-DPLANT="@0@"'.format(meson.current_source_dir() / 'plant'),
  dependencies: test_dependencies,
)

# An 8-bit locale also has letters above 127, and is quick to make.
locales = []
foreach locale, encoding : {'de_DE': 'ISO-8859-1', 'tr_TR': 'ISO-8859-9'}
  locales += custom_target(
    output: locale,
    command: [find_program('localedef'), '-i', locale, '-f', encoding, '@OUTPUT@'],
  )
endforeach

wrapped = {'cache': '-Wl,--wrap=mkostemps64', 'resources': '-Wl,--wrap=regcomp'}
foreach area, more_sources : {'resources': ['heap.c'], 'threads': [], 'locale': [], 'cache': [], 'process': []}
  name = 'robust_' + area
  program = executable(
    name,
    ['test_' + area + '.c', more_sources],
    c_args: '-DLOCALES="@0@"'.format(meson.current_build_dir()),
    link_args: wrapped.get(area, []),
    link_with: jobs,
    dependencies: test_dependencies,
  )
  test(name, program, depends: [st_jit, st_solve, locales], timeout: 300)
endforeach

test('robust_reach', python, args: files('test_reach.py'))
