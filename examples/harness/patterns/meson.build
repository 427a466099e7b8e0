agent_sources += files(
  'actions.c',
  'code.c',
  'compiles.c',
  'edits.c',
  'embeddings.c',
  'exchange.c',
  'faults.c',
  'find.c',
  'library.c',
  'pairs.c',
  'prompt.c',
  'rank.c',
  'rates.c',
  'terms.c',
  'words.c',
)
agent_dependencies += [cc.find_library('m'), cc.find_library('stemmer')]
