foreach name : ['lint', 'tags']
  test(
    name,
    python,
    args: files('test_' + name + '.py'),
    depends: stc,
    env: {'STC': stc.full_path(), 'PYTHONPATH': meson.current_source_dir() / '..' / 'cli'},
    suite: ['lint', name == 'lint' ? 'long' : []],
  )
endforeach
