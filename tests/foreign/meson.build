exporting = static_library('exporting', 'exporting.c', dependencies: support_dep)

foreach name, more : {
  'entish': files('../rules/naive.c'),
  'mainsequence': [],
  'mozok': files('../quests/plain.c'),
  'pddl': files('../quests/plain.c', 'strips.c'),
}
  test(
    'foreign/' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      more,
      dependencies: support_dep,
      link_with: [exporting, quest_play],
    ),
    kwargs: plain_test,
  )
endforeach
