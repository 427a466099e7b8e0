# `./dev fuzz` instruments the whole build for libFuzzer. In any other, the targets replay seeds.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')

fuzz_dependencies = [
  declare_dependency(include_directories: [public_headers, private_headers, include_directories('..')]),
  dependency('glib-2.0', include_type: 'system'),
  dependency('libcjson'),
]
fuzz_support = static_library(
  'fuzz_support',
  ['checks.c', 'folder.c', 'input.c', 'streams.c', 'tools.c', has_libfuzzer ? [] : 'replay.c'],
  dependencies: fuzz_dependencies,
)

# From an archive the linker takes what a target needs, and leaves the program's main().
parts_of = {}
foreach program : [stc, st_agent, st_jit]
  parts_of += {
    program.name(): declare_dependency(
      link_with: static_library(program.name(), objects: program.extract_all_objects(recursive: false)),
    ),
  }
endforeach

mutators = {}
foreach form : ['source', 'json', 'last']
  mutators += {
    form: static_library(
      'mutate_' + form,
      'mutate_' + form + '.c',
      dependencies: fuzz_dependencies,
    ),
  }
endforeach

fuzz_targets = {
  'syntax': {},
  'editor': {'mutator': 'source'},
  'run': {'mutator': 'source'},
  'forms': {},
  'settings': {'mutator': 'json'},
  'tables': {},
  'values': {'c_args': '-DVARIABLES="@0@"'.format(meson.current_source_dir() / 'variables.st')},
  'lsp': {
    'mutator': 'json',
    'dependencies': [parts_of['stc'], libst_dep, declare_dependency(include_directories: '../../tools/stc')],
  },
  'helpers': {
    'mutator': 'last',
    'dependencies': [parts_of['st-jit'], jit_dependencies, declare_dependency(include_directories: '../../jit')],
    'wraps': ['child_start'],
  },
  'harness': {
    'mutator': 'json',
    'sources': 'harness_stubs.c',
    'dependencies': [parts_of['st-agent'], agent_dependencies],
    'wraps': [
      'PQconnectdbParams',
      'curl_easy_perform',
      'curl_easy_recv',
      'curl_easy_send',
      'curl_multi_perform',
      'g_spawn_async',
      'g_usleep',
      'http_pause',
      'http_send',
      'model_complete',
      'st_cover_branches',
      'st_diff',
      'st_prove',
      'st_sim_new',
      'st_sim_run',
      'st_sim_run_for',
      'st_tests_run',
    ],
  },
}
fuzz_programs = []
foreach name, target : fuzz_targets
  link_args = has_libfuzzer ? ['-fsanitize=fuzzer'] : []
  foreach symbol : target.get('wraps', [])
    link_args += '-Wl,--wrap=' + symbol
  endforeach
  fuzz_programs += executable(
    'fuzz_' + name,
    ['fuzz_' + name + '.c', target.get('sources', [])],
    c_args: target.get('c_args', []),
    link_with: fuzz_support,
    link_whole: 'mutator' in target ? mutators[target['mutator']] : [],
    link_args: link_args,
    dependencies: [fuzz_dependencies, target.get('dependencies', libst_private_dep)],
  )
endforeach

alias_target('fuzzers', fuzz_programs + [st_jit])
if not has_libfuzzer
  test(
    'fuzz_seeds',
    python,
    args: [files('fuzz.py'), '--replay', '--programs', meson.current_build_dir()],
    depends: [fuzz_programs, st_jit],
    timeout: 120,
  )
endif
