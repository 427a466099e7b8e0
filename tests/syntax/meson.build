syntax_support = static_library(
  'syntax_support',
  'support.c',
  c_args: '-DSAMPLES="@0@"'.format(meson.current_source_dir() / 'samples'),
  dependencies: test_dependencies,
)

foreach name : ['shapes', 'text', 'errors', 'conditionals', 'damage']
  program = executable(
    'test_' + name,
    'test_' + name + '.c',
    dependencies: test_dependencies,
    link_with: syntax_support,
    link_args: name == 'damage' ? failing_allocations : [],
  )
  test(name, program, suite: 'syntax', timeout: 180)
endforeach

mutation = static_library('mutation', 'mutation.c', dependencies: test_dependencies)
test(
  'mistakes',
  executable(
    'test_mistakes',
    'test_mistakes.c',
    dependencies: test_dependencies,
    link_with: mutation,
  ),
  workdir: meson.project_source_root(),
  suite: ['syntax', 'long'],
  timeout: 600,
)
executable(
  'measure_mistakes',
  'measure_mistakes.c',
  dependencies: libst_private_dep,
  link_with: mutation,
)

test('lint_rule', python, args: [files('test_lint_rule.py'), lint_rule], suite: 'syntax')
