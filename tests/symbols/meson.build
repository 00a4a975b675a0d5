sheets = static_library('norn-test-sheets', 'sheets.c', dependencies: support_dep)

foreach name : ['complete', 'fixes', 'index', 'random-renames', 'rename']
  test(
    'symbols/' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sheets, dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
