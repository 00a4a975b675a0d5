foreach name : ['editing', 'keeping-work', 'quests', 'rules']
  program = executable(
    'test-' + name,
    ['test-@0@.c'.format(name), 'fixture.c'],
    dependencies: driver_dep,
  )
  test('editor-' + name, headless, args: [program], kwargs: window_test)
endforeach
