app_sources += files('projects.c', 'start-window.c')
app_resources += [
  'data/new-quests.quest',
  'data/new-ruleset.json',
  'quests/lighthouse.quest',
  'quests/stepping-stones.quest',
  'quests/wedding-cake/main.qsf',
  'quests/wedding-cake/village.quest',
  'quests/wedding-cake/wedding.quest',
  'rulesets/lamplighters.md',
  'rulesets/saltmarsh.json',
  'rulesets/winter-pass.json',
  'ui/start/start-window.ui',
]
