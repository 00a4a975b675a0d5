app_sources += files(
  'choices.c',
  'game.c',
  'journal.c',
  'menu.c',
  'move-board.c',
  'move-button.c',
  'near-misses.c',
  'play-view.c',
  'quest-log.c',
  'scene.c',
  'spread.c',
  'tale-view.c',
  'tale.c',
  'voice.c',
)
foreach name : ['move-board', 'play-view', 'tale-view']
  app_resources += 'ui/play/@0@.ui'.format(name)
endforeach
