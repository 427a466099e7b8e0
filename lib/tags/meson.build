lib_sources += files('tags.c', 'workbook.c')
lib_dependencies += [dependency('minizip'), dependency('zlib')]

# Only xlsx needs these, so programs take the archives and load two libraries less at each start.
# The shared library cannot: they are not position-independent.
program_archives = dependency('minizip', static: get_option('static_zip'))
