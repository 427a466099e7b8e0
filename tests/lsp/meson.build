foreach name : ['protocol', 'workspace', 'edits', 'neovim']
  test(
    'lsp ' + name,
    python,
    args: files('test_@0@.py'.format(name)),
    depends: stc,
    env: {'STC': stc.full_path(), 'PYTHONPATH': meson.project_source_root() / 'tests/cli'},
    suite: ['lsp', name == 'edits' ? 'long' : []],
    timeout: 120,
  )
endforeach
