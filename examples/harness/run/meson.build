agent_sources += files(
  'apply.c',
  'journal.c',
  'launch.c',
  'lessons.c',
  'loop.c',
  'outcome.c',
  'prompt.c',
  'report.c',
  'run.c',
  'transcript.c',
)
agent_sources += custom_target(
  'skill_pages',
  input: files(
    'skills/latches.md',
    'skills/method.md',
    'skills/scenarios.md',
    'skills/scl.md',
    'skills/states.md',
    'skills/timers.md',
  ),
  output: 'skill_pages.h',
  command: [embed_texts, '@OUTPUT@', '@INPUT@'],
)
