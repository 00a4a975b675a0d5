app_sources += files('first-steps.c', 'projects.c', 'start-window.c')
app_resources += [
  'data/new-quests.quest',
  'quests/lighthouse.quest',
  'quests/stepping-stones.quest',
  'quests/wedding-cake/main.qsf',
  'quests/wedding-cake/village.quest',
  'quests/wedding-cake/wedding.quest',
  'rulesets/lamplighters.md',
  'rulesets/saltmarsh.json',
  'rulesets/winter-pass.json',
  'ui/start/first-steps.ui',
  'ui/start/start-window.ui',
]
