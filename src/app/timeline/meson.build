app_sources += files(
  'bands-paint.c',
  'bands.c',
  'compare-window.c',
  'lanes-paint.c',
  'lanes-text.c',
  'lanes.c',
  'pen.c',
  'quest-surplus.c',
  'seed-menu.c',
  'timeline.c',
  'tracks.c',
  'transport.c',
)
foreach name : ['compare-window', 'seed-menu', 'timeline', 'transport']
  app_resources += 'ui/timeline/@0@.ui'.format(name)
endforeach
