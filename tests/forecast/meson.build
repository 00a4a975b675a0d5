foreach name : ['exact', 'merging', 'sampling', 'statistics']
  test(
    'forecast/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c', 'seer.c'] + (name == 'merging' ? ['../world/plain.c'] : []),
      dependencies: support_dep,
    ),
    kwargs: name == 'sampling' ? thread_test : plain_test,
  )
endforeach
