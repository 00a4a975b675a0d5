app_sources += files('compare-window.c', 'lanes-paint.c', 'lanes.c', 'seed-menu.c', 'timeline.c', 'transport.c')
foreach name : ['compare-window', 'seed-menu', 'timeline', 'transport']
  app_resources += 'ui/timeline/@0@.ui'.format(name)
endforeach
