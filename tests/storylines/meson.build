foreach name : ['memory', 'random-storylines', 'reasons', 'rounds', 'triggers']
  test(
    'storylines/' + name,
    executable('test-' + name, ['test-' + name + '.c', 'game.c'], dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
