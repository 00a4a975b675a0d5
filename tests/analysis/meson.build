foreach name : ['layout', 'network', 'network-joins', 'plan-graph']
  test(
    'analysis/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
test(
  'analysis/rules',
  executable('test-rule-graphs', 'test-rule-graphs.c', dependencies: support_dep),
  kwargs: plain_test,
)
