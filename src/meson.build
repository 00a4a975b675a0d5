source_root = include_directories('.')

subdir('runtime')

# All of the runtime, with the calls that only Norn's own tools make.
runtime = static_library('norn-core', runtime_sources, include_directories: source_root)
runtime_dep = declare_dependency(link_with: runtime, include_directories: source_root)

glib_dep = declare_dependency(
  dependencies: [
    dependency('gio-2.0', version: '>= 2.74'),
    cc.find_library('m', required: false),
  ],
  compile_args: [
    '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
    '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
    '-DGETTEXT_PACKAGE="norn"',
    '-DNORN_APP_ID="@0@"'.format(app_id),
    '-DNORN_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
    '-DNORN_VERSION="@0@"'.format(meson.project_version()),
  ],
)

engine_sources = []
subdir('compiler')
subdir('analysis')

engine = static_library('norn', engine_sources, dependencies: [runtime_dep, glib_dep])
engine_dep = declare_dependency(link_with: engine, dependencies: [runtime_dep, glib_dep])

subdir('cli')
subdir('app')
