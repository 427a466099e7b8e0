agent_sources += files(
  'agents.c',
  'ask.c',
  'blocks.c',
  'command.c',
  'events.c',
  'evidence.c',
  'facts.c',
  'forge.c',
  'librarian.c',
  'review.c',
  'steps.c',
)
agent_sources += custom_target(
  'agents_page',
  input: 'agents.json',
  output: 'agents_page.h',
  command: [embed_texts, '@OUTPUT@', '@INPUT@'],
)
