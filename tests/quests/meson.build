foreach name : ['language', 'problems', 'scripts']
  test(
    'quests/' + name,
    executable('test-' + name, 'test-' + name + '.c', 'transcript.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
