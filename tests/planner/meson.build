sketches = static_library('planner-sketches', 'scenes.c', 'sketch.c', dependencies: support_dep)

foreach name : ['parts', 'scenes', 'solver']
  test(
    'planner/' + name,
    executable(
      'test-' + name,
      'test-' + name + '.c',
      link_with: [sketches, quest_play],
      dependencies: support_dep,
    ),
    kwargs: plain_test,
  )
endforeach
