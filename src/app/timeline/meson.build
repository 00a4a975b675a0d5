app_sources += files(
  'bands-paint.c',
  'bands.c',
  'compare-window.c',
  'lane-filter.c',
  'lanes-paint.c',
  'lanes-text.c',
  'lanes.c',
  'mark-text.c',
  'pen.c',
  'quest-surplus.c',
  'rounds-paint.c',
  'seed-menu.c',
  'shown-lanes.c',
  'storyline-lanes.c',
  'storyline-paint.c',
  'timeline.c',
  'tracks.c',
  'transport.c',
)
foreach name : ['compare-window', 'lane-filter', 'seed-menu', 'timeline', 'transport']
  app_resources += 'ui/timeline/@0@.ui'.format(name)
endforeach
