foreach name : ['random-projects', 'random-reasons', 'reasons', 'steps']
  test(
    'world/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c'] + (name.startswith('random-') ? ['plain.c'] : []),
      dependencies: support_dep,
    ),
    kwargs: plain_test,
  )
endforeach
