foreach name : ['diagnostics', 'names', 'reach', 'samples', 'sources']
  test(
    'compiler/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
