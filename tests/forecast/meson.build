foreach name : ['exact', 'merging', 'sampling', 'statistics']
  test(
    'forecast/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c', 'seer.c'] + (name == 'merging' ? ['../world/plain.c'] : []),
      dependencies: support_dep,
    ),
    kwargs: plain_test,
  )
endforeach
