app_sources += files(
  'diagram-view.c',
  'diagram.c',
  'inquiry.c',
  'proof-view.c',
  'rules-view.c',
)
app_resources += 'ui/rules/diagram-view.ui'
