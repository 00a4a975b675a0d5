app_sources += files(
  'example-job.c',
  'forecast-view.c',
  'forecaster.c',
  'outlook-list.c',
  'outlook-text.c',
  'outlook.c',
  'plot-paint.c',
  'plot.c',
  'same-game.c',
  'settings-menu.c',
  'topics.c',
)
app_resources += ['ui/forecast/forecast-view.ui', 'ui/forecast/settings-menu.ui']
