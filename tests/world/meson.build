foreach name : ['random-projects', 'steps']
  test(
    'world/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c'] + (name == 'random-projects' ? ['plain.c'] : []),
      dependencies: support_dep,
    ),
    kwargs: plain_test,
  )
endforeach
