app_sources += files('problems.c')
app_resources += 'ui/problems/problems.ui'
