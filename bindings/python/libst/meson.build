# The build folder gets a whole package that can be imported, laid out as the wheel's is.
python_option = get_option('python').disable_auto_if(
  not is_standalone or get_option('b_sanitize') not in ['none', []],
)
package_python = import('python').find_installation(modules: ['cffi'], required: python_option)
has_python = (
  package_python.found()
  and package_python.dependency(required: python_option).found()
)
if not has_python
  subdir_done()
endif

package_folder = package_python.get_install_dir(pure: false, subdir: 'libst')
package_parent = meson.current_build_dir() / '..'

native_source = custom_target(
  input: '../generate.py',
  output: '_native.c',
  depfile: '_native.c.d',
  command: [package_python, '@INPUT@', '@OUTPUT@', meson.project_source_root() / 'include', cc.cmd_array()],
)
python_package = [
  package_python.extension_module(
    '_native',
    native_source,
    c_args: '-w',
    dependencies: [libst_static_dep, package_python.dependency()],
    override_options: ['optimization=1'],
    install: python_option.enabled(),
    install_dir: package_folder,
    install_tag: 'python-runtime',
  ),
]

package_files = [
  '__init__.py',
  '_arrays.py',
  '_calls.py',
  '_interrupts.py',
  '_native.pyi',
  '_records.py',
  'comparing.py',
  'coverage.py',
  'debugging.py',
  'diagnostics.py',
  'editing.py',
  'errors.py',
  'hosts.py',
  'index.py',
  'linting.py',
  'project.py',
  'proofs.py',
  'py.typed',
  'reports.py',
  'simulator.py',
  'syntax.py',
  'tables.py',
  'testing.py',
  'traces.py',
  'values.py',
  'variables.py',
]
copies = {}
foreach name : package_files
  copies += {name: files(name)}
endforeach

# The library looks for its helpers beside the file that holds it.
if gccjit.found()
  copies += {'st-jit': st_jit}
endif
if z3.found()
  copies += {'st-solve': st_solve}
endif

foreach name, source : copies
  python_package += custom_target(
    'python-' + name,
    input: source,
    output: name,
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    build_by_default: true,
    install: python_option.enabled(),
    install_dir: package_folder,
    install_tag: 'python-runtime',
  )
endforeach
alias_target('python', python_package)
