app_sources += files(
  'action.c',
  'declarations.c',
  'fields.c',
  'offers.c',
  'overview.c',
  'quest-forms.c',
  'quest.c',
  'statements.c',
)
