gccjit = cc.find_library('gccjit', required: get_option('jit'))
if not gccjit.found()
  subdir_done()
endif

# The root defines the program, so that it is built beside stc.
jit_sources = files(
  'arithmetic.c',
  'blocks.c',
  'compile.c',
  'emit.c',
  'expression.c',
  'faults.c',
  'function.c',
  'lengths.c',
  'loop.c',
  'main.c',
  'memory.c',
  'pieces.c',
  'plan.c',
  'reach.c',
  'references.c',
  'statement.c',
  'text_compare.c',
  'text_store.c',
  'translate.c',
  'walk.c',
)

# The header is among GCC's own, where Clang and its tools do not look.
gccjit_link = run_command(cc.cmd_array(), '-print-file-name=libgccjit.so', check: true)
gccjit_include = '-idirafter' + import('fs').parent(gccjit_link.stdout().strip()) / 'include'
jit_dependencies = [
  libst_private_dep,
  gccjit,
  declare_dependency(compile_args: gccjit_include),
]
