foreach name : ['calls', 'frames']
  test(
    'game/' + name,
    executable('test-' + name, 'test-' + name + '.c', 'reader.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
