app_sources += files('state-editor.c', 'why-pane.c', 'world-pane.c')
app_resources += ['ui/inspector/state-editor.ui', 'ui/inspector/why-pane.ui', 'ui/inspector/world-pane.ui']
app_sources += files('fact-editor.c', 'fact-rows.c', 'variable-chart.c', 'world-lines.c')
app_resources += 'ui/inspector/fact-editor.ui'
app_sources += files('why-row.c', 'why-tree.c')
foreach name : ['member', 'rule', 'rule-fails', 'test', 'test-fails']
  app_resources += 'data/icons/scalable/actions/norn-@0@-symbolic.svg'.format(name)
endforeach
