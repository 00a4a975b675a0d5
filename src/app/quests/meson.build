app_sources += files(
  'move-picker.c',
  'plan-diagram.c',
  'plan-view.c',
  'plan-words.c',
  'planning-bar.c',
  'quest-tree.c',
  'quests-view.c',
  'setup-bar.c',
)
foreach name : ['move-picker', 'plan-view', 'planning-bar', 'quests-view', 'setup-bar']
  app_resources += 'ui/quests/@0@.ui'.format(name)
endforeach
