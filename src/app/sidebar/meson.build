app_sources += files('event-outline.c', 'files.c', 'name-dialog.c', 'outline.c', 'quest-outline.c', 'rule-outline.c')
app_resources += ['ui/sidebar/files.ui', 'ui/sidebar/name-dialog.ui', 'ui/sidebar/outline.ui']
