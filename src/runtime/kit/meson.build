# What games get: the runtime as one file, and the library that is made of it.
kit_source = custom_target(
  input: runtime_sources,
  output: 'norn.c',
  depfile: 'norn.c.d',
  command: [
    find_program(meson.project_source_root() / 'build-aux' / 'amalgamate.py'),
    ['--root', meson.project_source_root() / 'src'],
    ['--header', files('../norn.h')],
    ['--prologue', files('norn-prologue.h')],
    ['--license', files(meson.project_source_root() / 'LICENSE')],
    ['--release', meson.project_version()],
    ['--output', '@OUTPUT@'],
    ['--depfile', '@DEPFILE@'],
    '@INPUT@',
  ],
)
# A copy, so that a game's include path has none of the private headers.
kit_header = import('fs').copyfile('../norn.h', 'norn.h')

# With a section for each function, a game's linker can drop those that it does not call.
kit_args = ['-fno-fast-math', '-ffunction-sections', '-fdata-sections']
if get_option('optimization') == 's'
  kit_args += ['-Oz', '-fno-asynchronous-unwind-tables', '-finline-limit=260']
  kit_args += ['-fno-semantic-interposition', '-fno-plt']
endif

kit = static_library(
  'norn-runtime',
  kit_source,
  kit_header,
  c_args: cc.get_supported_arguments(kit_args),
  install: not meson.is_subproject(),
)
kit_dep = declare_dependency(
  link_with: kit,
  sources: kit_header,
  include_directories: include_directories('.'),
)
meson.override_dependency('norn-runtime', kit_dep)

if not meson.is_subproject()
  install_headers('../norn.h')
  import('pkgconfig').generate(
    kit,
    description: 'Runs the events, rules and quests of a Norn project in a game',
  )
endif
