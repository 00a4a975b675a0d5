app_sources += files(
  'description.c',
  'narration.c',
  'sheet.c',
  'story-input.c',
  'story-paint.c',
  'story-pane.c',
  'story-view.c',
  'telling.c',
  'variants-pane.c',
)
foreach name : ['description', 'story-pane', 'variants-pane']
  app_resources += 'ui/story/@0@.ui'.format(name)
endforeach
