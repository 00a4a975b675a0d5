app_sources += files('problem-row.c', 'problems.c')
app_resources += 'ui/problems/problems.ui'
