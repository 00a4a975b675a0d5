foreach name : ['corpus', 'language', 'numbers', 'problems', 'random-rules', 'reasons', 'steps']
  test(
    'rules/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c'] + (name == 'random-rules' ? ['naive.c'] : []),
      dependencies: support_dep,
    ),
    kwargs: plain_test,
  )
endforeach
