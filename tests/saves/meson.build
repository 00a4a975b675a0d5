player = static_library(
  'norn-test-player',
  files('ordeal.c', 'player.c', 'sampler.c'),
  dependencies: support_dep,
)
player_dep = declare_dependency(link_with: player, dependencies: support_dep)

foreach name, others : {
  'failures': [],
  'patches': [],
  'random-saves': files('../past/projects.c', '../world/plain.c'),
}
  test(
    'saves/' + name,
    executable('test-' + name, 'test-' + name + '.c', others, dependencies: player_dep),
    kwargs: plain_test,
  )
endforeach
