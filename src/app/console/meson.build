app_sources += files('completion.c', 'console-rules.c', 'console-view.c', 'console.c', 'quest-lines.c', 'transcript.c')
app_resources += 'ui/console/console-view.ui'
