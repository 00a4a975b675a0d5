json_dep = dependency('json-glib-1.0', version: '>= 1.6')

cli = executable(
  'norn',
  files(
    'check.c',
    'forecast-json.c',
    'forecast-text.c',
    'forecast.c',
    'history.c',
    'main.c',
    'moves.c',
    'odds.c',
    'options.c',
    'output.c',
    'plan.c',
    'progress.c',
    'query.c',
    'rename.c',
    'run.c',
    'set-up.c',
    'simulate.c',
    'steps.c',
    'why.c',
  ),
  dependencies: [engine_dep, json_dep],
  install: true,
)
