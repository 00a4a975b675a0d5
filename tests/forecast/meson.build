foreach name : ['sampling']
  test(
    'forecast/' + name,
    executable('test-' + name, 'test-' + name + '.c', 'seer.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
