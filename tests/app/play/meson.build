test(
  'app/game',
  executable('test-game', 'test-game.c', 'harbour.c', dependencies: driver_dep),
  kwargs: thread_test,
)
test(
  'app/play',
  headless,
  args: [
    executable(
      'test-play-window',
      ['test-play-window.c', 'harbour.c', 'player.c'],
      dependencies: driver_dep,
    ),
  ],
  kwargs: window_test,
)
test(
  'app/old-news',
  headless,
  args: [executable('test-old-news', 'test-old-news.c', 'player.c', dependencies: driver_dep)],
  kwargs: window_test,
)
