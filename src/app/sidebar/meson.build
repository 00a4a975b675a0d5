app_sources += files('files.c', 'outline.c', 'quest-outline.c', 'rule-outline.c')
app_resources += 'ui/sidebar/outline.ui'
