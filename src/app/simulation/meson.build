app_sources += files('report.c')
app_resources += 'ui/simulation/report.ui'
