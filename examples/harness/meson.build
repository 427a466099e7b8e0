# Each part adds to these. The root defines the program, so that it is built beside stc.
agent_sources = files(
  'base/diff.c',
  'base/schema.c',
  'command.c',
  'core/gate.c',
  'core/task.c',
  'core/workspace.c',
  'core/workspace_copy.c',
  'main.c',
  'mcp.c',
  'shell.c',
  'tools/audit.c',
  'tools/changed_branches.c',
  'tools/changed_lines.c',
  'tools/check.c',
  'tools/clauses.c',
  'tools/edit.c',
  'tools/lifecycle.c',
  'tools/lint.c',
  'tools/prove.c',
  'tools/reading.c',
  'tools/sabotage.c',
  'tools/scenarios.c',
  'tools/scope.c',
  'tools/simulator.c',
  'tools/test.c',
  'tools/test_files.c',
  'tools/tools.c',
  'tools/twincat.c',
  'tools/weakening.c',
)
base_sources = files('base/json.c', 'base/tree.c', 'base/util.c')
store_sources = files(
  'core/lease.c',
  'core/store.c',
  'core/store_postgres.c',
  'core/store_sqlite.c',
)
agent_sources += base_sources + store_sources
agent_dependencies = [
  libst_dep,
  declare_dependency(include_directories: include_directories('.')),
  dependency('glib-2.0', version: '>= 2.68', include_type: 'system'),
  dependency('libcjson'),
  dependency('libgit2'),
  dependency('libpq', include_type: 'system'),
  dependency('sqlite3', version: '>= 3.35'),
]

# For a custom_target, with the arguments '@OUTPUT@' and '@INPUT@'.
embed_texts = find_program('base/embed_texts.py')

subdir('model')
subdir('run')
subdir('eval')
subdir('web')
subdir('bridge')
subdir('patterns')
subdir('forge')
subdir('serve')
