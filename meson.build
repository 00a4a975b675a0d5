project(
  'norn',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  cc.get_supported_arguments(
    # A fused multiply-add rounds differently, and would change histories between machines.
    '-ffp-contract=off',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

if get_option('runtime_only') or meson.is_subproject()
  subdir('src/runtime')
  subdir_done()
endif

gnome = import('gnome')
i18n = import('i18n')

app_id = 'dev.norn.Norn'

subdir('src')
subdir('data')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
