project('monstersheet', 'c',
  version: '0.2.0-dev',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'io.github.monstersheet.Monstersheet'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wundef', '-Wvla',
    '-Wwrite-strings', '-Wpointer-arith', '-Wfloat-conversion', '-Wlogical-op',
    '-Wduplicated-cond', '-Wimplicit-fallthrough',
    # GObject fixes the signatures of callbacks, and tables leave their trailing fields zero.
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  ),
  # A fight gives the same result on every processor only if no multiply and add are fused.
  '-ffp-contract=off',
  '-fno-math-errno',
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGETTEXT_PACKAGE="monstersheet"',
  '-DMS_APPLICATION_ID="@0@"'.format(application_id),
  '-DMS_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

subdir('app')
subdir('data')
if get_option('gui')
  subdir('ui')
  alias_target('programs', cli, gui, schemas, catalogues)
endif
subdir('tests')
