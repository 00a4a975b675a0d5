app_sources += files('completion.c', 'console-rules.c', 'console-view.c', 'console.c', 'event-lines.c', 'quest-lines.c', 'transcript.c')
app_resources += 'ui/console/console-view.ui'
