foreach name : ['bundles', 'damage']
  test(
    'bundle/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
