foreach name : ['corpus', 'dense-rules', 'indexes', 'language', 'numbers', 'piles', 'problems', 'random-rules', 'reasons', 'steps']
  test(
    'rules/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c'] + (name == 'random-rules' ? ['naive.c'] : []),
      dependencies: support_dep,
    ),
    # Filling freed memory makes glibc's realloc ten times slower on these many small worlds.
    kwargs: plain_test + {'env': test_env + (name == 'random-rules' ? {'MALLOC_PERTURB_': '0'} : {})},
  )
endforeach
