lib_sources += files(
  'comments.c',
  'complete.c',
  'find.c',
  'index.c',
  'place.c',
  'references.c',
  'rename.c',
  'structure.c',
  'symbols.c',
)
