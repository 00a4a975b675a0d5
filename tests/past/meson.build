foreach name : ['cases', 'random-pasts']
  test(
    'past/' + name,
    executable('test-' + name, ['test-' + name + '.c', 'projects.c'], dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
