test(
  'app/access',
  headless,
  args: [files('test_access.py'), editor_program],
  env: test_env + {'G_DEBUG': 'fatal-criticals', 'GTK_A11Y': 'atspi', 'PYTHONDONTWRITEBYTECODE': '1'},
  suite: ['window', 'unsanitized'],
  timeout: 900,
)
