app_sources += files('projects.c', 'start-window.c')
app_resources += [
  'data/new-ruleset.json',
  'rulesets/lamplighters.md',
  'rulesets/saltmarsh.json',
  'rulesets/winter-pass.json',
  'ui/start/start-window.ui',
]
