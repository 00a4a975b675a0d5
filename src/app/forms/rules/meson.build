app_sources += files(
  'condition-edits.c',
  'conditions.c',
  'guesses.c',
  'match-counter.c',
  'matches.c',
  'overview.c',
  'rule-form.c',
  'value-edits.c',
  'values.c',
  'vocabulary.c',
)
