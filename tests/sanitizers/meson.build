alarms = executable('test-alarms', 'test-alarms.c', dependencies: support_dep)
if sanitizers != 'none'
  test(
    'sanitizers/alarms',
    alarms,
    kwargs: thread_test + {'env': test_env + {'NORN_SANITIZERS': sanitizers}},
  )
endif
