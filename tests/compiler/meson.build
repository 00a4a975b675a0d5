problems = static_library('norn-test-problems', 'problems.c', dependencies: support_dep)

foreach name : [
  'census',
  'clauses',
  'destination',
  'diagnostics',
  'extensions',
  'file-move',
  'json-edits',
  'links',
  'manifest',
  'names',
  'reach',
  'samples',
  'sources',
  'storylines',
]
  test(
    'compiler/' + name,
    executable(
      'test-' + name,
      ['test-' + name + '.c'] + (name == 'census' ? ['../world/plain.c'] : []),
      link_with: problems,
      dependencies: support_dep,
    ),
    kwargs: plain_test,
  )
endforeach
