app_sources += files('chart-paint.c', 'chart.c', 'fate-rows.c', 'match-view.c', 'watch-pane.c')
app_resources += 'ui/watch/watch-pane.ui'
app_resources += 'data/icons/scalable/actions/norn-chart-symbolic.svg'
