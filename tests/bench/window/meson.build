executable(
  'bench-window',
  files('edits.c', 'facts.c', 'graph.c', 'history.c', 'main.c', 'meter.c', 'views.c'),
  dependencies: driver_dep,
)
