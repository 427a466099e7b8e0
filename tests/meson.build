# A test program is its own files plus main.c, and defines test_suite().
check_dep = declare_dependency(
  link_with: static_library('test_main', 'main.c', 'scratch.c', dependencies: dependency('check')),
  include_directories: include_directories('.'),
  dependencies: dependency('check'),
)
test_dependencies = [check_dep, libst_private_dep]
# What allocations.h needs.
failing_allocations = ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc']
python = find_program('python3')
engines = ['interp', 'jit']
# The suite 'long' has the tests that are slowest under the sanitizers; see `./dev sanitize`.

subdir('base')
subdir('syntax')
subdir('sema')
subdir('ir')
subdir('native')
subdir('project')
subdir('trace')
subdir('sim')
subdir('cli')
subdir('lsp')
subdir('scenario')
subdir('report')
subdir('coverage')
subdir('prove')
subdir('lint')
subdir('plcverif')
subdir('proof_api')
subdir('tcunit')
subdir('forms')
subdir('format')
subdir('cases')
subdir('harness')
subdir('bench')
subdir('differential')
subdir('robust')
subdir('limits')
subdir('install')
subdir('manual')
subdir('fuzz')
