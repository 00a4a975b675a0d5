app_sources += files('state-editor.c', 'why-pane.c', 'world-pane.c')
app_resources += ['ui/inspector/state-editor.ui', 'ui/inspector/why-pane.ui', 'ui/inspector/world-pane.ui']
app_sources += files('fact-editor.c', 'fact-rows.c', 'then-and-now.c', 'world-lines.c', 'world-rows.c')
app_resources += ['ui/inspector/fact-editor.ui', 'ui/inspector/then-and-now.ui']
app_sources += files('why-row.c', 'why-tree.c')
foreach name : ['member', 'rule', 'rule-fails', 'test', 'test-fails']
  app_resources += 'data/icons/scalable/actions/norn-@0@-symbolic.svg'.format(name)
endforeach
