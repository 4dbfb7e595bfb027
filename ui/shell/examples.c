#include "ui/shell/examples.h"

#include "store/installation.h"
#include "store/project.h"

#include <glib/gi18n.h>

const MsExample MS_EXAMPLES[MS_N_EXAMPLES] = {
    {"emberwood", "Emberwood", N_("An action game’s families, passives and bosses")},
    {"critters", "Critters", N_("A creature collector’s stats and encounter tables")},
    {"dokkaebi", "도깨비", N_("Monsters of Korean folklore, in Korean")},
};

MsDocument *ms_example_load(const MsExample *example, GError **error) {
  g_autofree char *examples = ms_installation_dup_folder(MS_INSTALLED_EXAMPLES);
  g_autofree char *path = g_build_filename(examples, example->folder, NULL);
  return ms_project_load(path, NULL, error);
}
