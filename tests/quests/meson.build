foreach name : ['language', 'problems', 'scripts']
  test(
    'quests/' + name,
    executable('test-' + name, 'test-' + name + '.c', 'transcript.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach

quest_play = static_library('quest-play', 'play.c', dependencies: support_dep)

foreach name : [
  'corpus',
  'legal-moves',
  'random-quests',
  'reasons',
  'ruled',
  'ruled-random',
  'simulation',
  'statuses',
  'waits',
]
  test(
    'quests/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c'] + (name == 'random-quests' ? ['plain.c'] : []),
      dependencies: support_dep,
      link_with: quest_play,
    ),
    kwargs: plain_test,
  )
endforeach
