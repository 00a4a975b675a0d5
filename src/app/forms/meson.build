app_sources += files(
  'describe.c',
  'edit-pane.c',
  'form-line.c',
  'form-view.c',
  'form.c',
  'kind-bar.c',
  'renamer.c',
  'typed-field.c',
  'weight-field.c',
)
app_resources += 'ui/forms/edit-pane.ui'
subdir('events')
subdir('quests')
subdir('rules')
