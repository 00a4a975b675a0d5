foreach name : ['layout', 'network']
  test(
    'analysis/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
