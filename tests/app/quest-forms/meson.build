foreach name : ['quest-forms', 'random-quest-edits']
  test(
    'app/' + name,
    executable(
      'test-' + name,
      ['test-@0@.c'.format(name), 'meaning.c'],
      dependencies: driver_dep,
    ),
    kwargs: plain_test,
  )
endforeach
