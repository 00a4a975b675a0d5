foreach name : [
  'layout',
  'link-edits',
  'matches',
  'network',
  'network-joins',
  'overview',
  'places',
  'plan-graph',
  'series',
]
  test(
    'analysis/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    kwargs: name == 'layout' ? thread_test : plain_test,
  )
endforeach
test(
  'analysis/rules',
  executable('test-rule-graphs', 'test-rule-graphs.c', dependencies: support_dep),
  kwargs: plain_test,
)
