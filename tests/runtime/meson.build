foreach name : ['corpus', 'events', 'history', 'memory', 'odds', 'random-worlds', 'replay', 'why']
  test(
    'runtime/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
