app_sources += files('state-editor.c', 'why-pane.c', 'world-pane.c')
app_resources += ['ui/inspector/state-editor.ui', 'ui/inspector/why-pane.ui', 'ui/inspector/world-pane.ui']
app_sources += files('fact-editor.c', 'fact-rows.c', 'world-lines.c')
app_resources += 'ui/inspector/fact-editor.ui'
