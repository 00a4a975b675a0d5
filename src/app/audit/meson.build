app_sources += files('audit-view.c', 'scout-job.c', 'scout.c')
app_resources += 'ui/audit/audit-view.ui'
