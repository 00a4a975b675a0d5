story_test_dep = declare_dependency(
  link_with: static_library('story-test', 'plain.c', 'telling.c', dependencies: support_dep),
  dependencies: support_dep,
)
foreach name : [
  'grammar-problems',
  'language-problems',
  'languages',
  'narration',
  'random-grammars',
  'tracery',
]
  test(
    'story/' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: story_test_dep),
    kwargs: plain_test,
  )
endforeach
