app_sources += files('problems.c', 'quick-fix.c')
app_resources += 'ui/problems/problems.ui'
