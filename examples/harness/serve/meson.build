agent_sources += files(
  'analysis.c',
  'document.c',
  'files.c',
  'job.c',
  'library.c',
  'request.c',
  'runs.c',
  'scenarios.c',
  'serve.c',
  'simulation.c',
)
agent_sources += custom_target(
  'sample_files',
  input: files('sample/conveyor.st', 'sample/scenarios.json'),
  output: 'sample_files.h',
  command: [embed_texts, '@OUTPUT@', '@INPUT@'],
)

# Waveforms are drawn by the modules of libst's own report, which the page imports as its siblings.
workbench_files = []
foreach name : [
  'chart.js',
  'dom.js',
  'draw.js',
  'entries.js',
  'gestures.js',
  'lane.js',
  'page.css',
  'picker.js',
  'rows.js',
  'time.js',
  'view.js',
]
  workbench_files += files(meson.project_source_root() / 'lib' / 'report' / 'web' / name)
endforeach
agent_sources += custom_target(
  'workbench_assets',
  input: workbench_files + files(
    'page/api.js',
    'page/code.css',
    'page/code.js',
    'page/editor.js',
    'page/forge.css',
    'page/forge.js',
    'page/icon.svg',
    'page/index.html',
    'page/paint.js',
    'page/patterns.js',
    'page/pipeline.js',
    'page/report.css',
    'page/review.js',
    'page/run.js',
    'page/scenarios.js',
    'page/signals.js',
    'page/simulator.css',
    'page/simulator.js',
    'page/widgets.js',
    'page/workbench.css',
    'page/workbench.js',
  ),
  output: 'workbench_assets.h',
  command: [embed_assets, '@OUTPUT@', '@INPUT@'],
)
