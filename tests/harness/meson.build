long_tests = [
  'bridge_client',
  'cheating',
  'eval',
  'forge',
  'gate',
  'model',
  'patterns',
  'run_kills',
  'serve',
  'serve_forge',
  'serve_page',
  'store',
]

model_complete = executable(
  'model_complete',
  'model_complete.c',
  model_sources,
  base_sources,
  dependencies: agent_dependencies,
)
foreach name : ['model', 'run', 'run_kills', 'forge', 'eval']
  test(
    'harness ' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: [st_agent, stc, st_jit, st_solve, model_complete],
    env: {
      'AGENT': st_agent.full_path(),
      'MODEL_COMPLETE': model_complete.full_path(),
      'STC': stc.full_path(),
    },
    suite: ['harness', name in long_tests ? 'long' : []],
    timeout: 180,
  )
endforeach

foreach name : ['tools', 'gate', 'cheating', 'mcp', 'mcp_sdk']
  test(
    'harness ' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: [st_agent, st_jit, st_solve],
    env: {'AGENT': st_agent.full_path()},
    suite: ['harness', name in long_tests ? 'long' : []],
    timeout: 180,
  )
endforeach

web_example = executable(
  'web_example',
  'web_example.c',
  web_sources,
  base_sources,
  custom_target(
    'example_assets',
    input: 'web_page/index.html',
    output: 'example_assets.h',
    command: [embed_assets, '@OUTPUT@', '@INPUT@'],
  ),
  dependencies: agent_dependencies,
)
websocket_python = import('python').find_installation('/usr/bin/python3', modules: ['websocket'])
foreach name : ['web', 'bridge', 'bridge_client']
  test(
    'harness ' + name,
    websocket_python,
    args: files('test_@0@.py'.format(name)),
    depends: [st_agent, web_example],
    env: {'AGENT': st_agent.full_path(), 'WEB_EXAMPLE': web_example.full_path()},
    suite: ['harness', name in long_tests ? 'long' : []],
    timeout: 180,
  )
endforeach

lease_holder = executable(
  'lease_holder',
  'lease_holder.c',
  store_sources,
  base_sources,
  dependencies: agent_dependencies,
)
foreach name : ['store', 'patterns', 'run_patterns']
  test(
    'harness ' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: [st_agent, stc, lease_holder],
    env: {
      'AGENT': st_agent.full_path(),
      'LEASE_HOLDER': lease_holder.full_path(),
      'STC': stc.full_path(),
    },
    suite: ['harness', name in long_tests ? 'long' : []],
    timeout: 180,
  )
endforeach

foreach name : ['serve', 'serve_page', 'serve_forge']
  test(
    'harness ' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: [st_agent, st_jit, st_solve],
    env: {
      'AGENT': st_agent.full_path(),
      'PYTHONPATH': meson.project_source_root() / 'tests' / 'report',
    },
    suite: ['harness', name in long_tests ? 'long' : []],
    timeout: 180,
  )
endforeach
