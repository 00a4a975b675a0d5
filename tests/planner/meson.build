sketch = static_library('norn-test-sketch', 'sketch.c', dependencies: support_dep)

foreach name : ['solver']
  test(
    'planner/' + name,
    executable('test-' + name, 'test-' + name + '.c', link_with: sketch, dependencies: support_dep),
    kwargs: plain_test,
  )
endforeach
