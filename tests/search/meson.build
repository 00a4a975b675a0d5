test(
  'search/audit',
  executable(
    'test-audit',
    'test-audit.c',
    '../quests/plain.c',
    dependencies: support_dep,
    link_with: quest_play,
  ),
  kwargs: plain_test,
)
test(
  'search/reach',
  executable('test-reach', 'test-reach.c', dependencies: support_dep),
  kwargs: plain_test,
)
