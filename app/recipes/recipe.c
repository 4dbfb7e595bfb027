#include "recipes/recipe.h"

#include "base/name.h"
#include "recipes-resources.h"
#include "sheet/text-pattern.h"

#include <glib/gi18n.h>
#include <math.h>

#define PARAMETER_PREFIX "parameter "

/* One group of the file, as it is read into a recipe. */
typedef struct {
  GKeyFile *file;
  const char *language, *name;
  MsRecipe *recipe;
} Group;

static const char *keep(const Group *group, const char *text) {
  return text ? ms_pool_copy_text(group->recipe->texts, text, strlen(text)) : NULL;
}

static const char *read_text(const Group *group, const char *key, const char *fallback) {
  g_autofree char *text =
      g_key_file_get_locale_string(group->file, group->name, key, group->language, NULL);
  return keep(group, text ? text : fallback);
}

static bool lists(const Group *group, const char *key, const char *item) {
  g_auto(GStrv) items = g_key_file_get_string_list(group->file, group->name, key, NULL, NULL);
  return items && g_strv_contains((const char *const *)items, item);
}

static double read_number(const Group *group, const char *key, double fallback) {
  return g_key_file_has_key(group->file, group->name, key, NULL)
             ? g_key_file_get_double(group->file, group->name, key, NULL)
             : fallback;
}

static MsTimingUse read_timings(const Group *group) {
  return lists(group, "real_time", "true") ? MS_IN_REAL_TIME : MS_IN_ANY_TIMING;
}

/* `setting` is "chance=30". */
static void read_parameter(Group group, const char *setting) {
  g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
  g_autofree char *name = g_strconcat(PARAMETER_PREFIX, parts[0], NULL);
  group.name = name;
  MsParameter parameter = {
      .name = keep(&group, parts[0]),
      .title = read_text(&group, "title", NULL),
      .default_text = keep(&group, parts[1]),
      .table = read_text(&group, "table", NULL),
      .unit = lists(&group, "unit", "percent") ? MS_PARAMETER_PERCENT
              : lists(&group, "unit", "time")  ? MS_PARAMETER_TIME
                                               : MS_PARAMETER_PLAIN,
      .min = read_number(&group, "min", 0),
      .max = read_number(&group, "max", INFINITY),
      .whole = lists(&group, "whole", "true"),
      .takes_rule = lists(&group, "rule", "true"),
      .timings = read_timings(&group),
  };
  g_array_append_val(group.recipe->parameters, parameter);
}

static void read_row(const Group *group) {
  g_auto(GStrv) path = g_strsplit(group->name, "/", 3);
  MsRecipeRow row = {
      .key = keep(group, path[2]),
      .name = read_text(group, "name", path[2]),
      .cells = g_array_new(FALSE, FALSE, sizeof(MsRecipeCell)),
      .is_listed = lists(&(Group){group->file, .name = path[0]}, "adds", path[2]),
  };
  while (!g_str_equal(ms_schema_table(row.table)->name, path[1]))
    row.table++;
  g_auto(GStrv) keys = g_key_file_get_keys(group->file, group->name, NULL, NULL);
  for (char **key = keys; *key; key++)
    if (!g_str_has_prefix(*key, "name"))
      g_array_append_vals(row.cells, &(MsRecipeCell){keep(group, *key), read_text(group, *key, "")},
                          1);
  g_array_append_val(group->recipe->rows, row);
}

/* Designers mix languages, whichever the window is in. Each language's title is a keyword too. */
static const char *read_keywords(const Group *group) {
  g_autoptr(GString) words = g_string_new(NULL);
  g_auto(GStrv) keys = g_key_file_get_keys(group->file, group->name, NULL, NULL);
  for (char **key = keys; *key; key++)
    if (g_str_has_prefix(*key, "keywords") || g_str_has_prefix(*key, "title")) {
      g_autofree char *text = g_key_file_get_string(group->file, group->name, *key, NULL);
      g_string_append_printf(words, "%s ", g_strdelimit(text, ";", ' '));
    }
  return keep(group, words->str);
}

static void read_recipe(const Group *group) {
  MsRecipe *recipe = group->recipe;
  recipe->texts = ms_pool_new();
  recipe->parameters = g_array_new(FALSE, FALSE, sizeof(MsParameter));
  recipe->rows = g_array_new(FALSE, FALSE, sizeof(MsRecipeRow));
  recipe->id = keep(group, group->name);
  recipe->title = read_text(group, "title", NULL);
  recipe->about = read_text(group, "about", NULL);
  recipe->keywords = read_keywords(group);
  recipe->passive_name = read_text(group, "name", group->name);
  recipe->interval = read_text(group, "interval", NULL);
  recipe->timings = read_timings(group);
  recipe->owners = (lists(group, "for", "skills") ? MS_RECIPE_FOR_SKILLS : 0) |
                   (lists(group, "for", "passives") ? MS_RECIPE_FOR_PASSIVES : 0) |
                   (lists(group, "for", "units") ? MS_RECIPE_FOR_UNITS : 0);
  recipe->needs = (lists(group, "needs", "defense") ? MS_NEEDS_DEFENSE : 0) |
                  (lists(group, "needs", "casters") ? MS_NEEDS_CASTERS : 0) |
                  (lists(group, "needs", "mana") ? MS_NEEDS_MANA : 0) |
                  (lists(group, "needs", "allies") ? MS_NEEDS_ALLIES : 0) |
                  (lists(group, "needs", "survivors") ? MS_NEEDS_SURVIVORS : 0) |
                  (lists(group, "needs", "weaker spawn") ? MS_NEEDS_WEAKER_SPAWN : 0);
  g_auto(GStrv) settings =
      g_key_file_get_string_list(group->file, group->name, "parameters", NULL, NULL);
  for (char **setting = settings; *setting; setting++)
    read_parameter(*group, *setting);
}

static void free_recipe(gpointer data) {
  MsRecipe *recipe = data;
  for (guint i = 0; i < recipe->rows->len; i++)
    g_array_unref(g_array_index(recipe->rows, MsRecipeRow, i).cells);
  g_array_unref(recipe->rows);
  g_array_unref(recipe->parameters);
  ms_pool_free(recipe->texts);
  g_free(recipe);
}

GPtrArray *ms_recipes_load(const char *language) {
  g_autoptr(GBytes) bytes = g_resource_lookup_data(
      ms_recipes_get_resource(), "/io/github/monstersheet/Monstersheet/recipes.ini", 0, NULL);
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) error = NULL;
  if (!g_key_file_load_from_bytes(file, bytes, G_KEY_FILE_KEEP_TRANSLATIONS, &error))
    g_error("recipes.ini: %s", error->message);
  GPtrArray *recipes = g_ptr_array_new_with_free_func(free_recipe);
  g_auto(GStrv) names = g_key_file_get_groups(file, NULL);
  Group group = {file, language};
  for (char **name = names; *name; name++) {
    group.name = *name;
    if (group.recipe && strchr(*name, '/')) {
      read_row(&group);
    } else if (!g_str_has_prefix(*name, PARAMETER_PREFIX)) {
      g_ptr_array_add(recipes, group.recipe = g_new0(MsRecipe, 1));
      read_recipe(&group);
    }
  }
  return recipes;
}

const MsRecipe *ms_recipes_find(const GPtrArray *recipes, const char *name) {
  for (guint i = 0; i < recipes->len; i++) {
    const MsRecipe *recipe = recipes->pdata[i];
    if (ms_name_equal(recipe->id, name) || ms_name_equal(recipe->title, name))
      return recipe;
  }
  return NULL;
}

static MsRecipeMatch match_word(const MsRecipe *recipe, const char *word) {
  g_autoptr(MsTextPattern) pattern = ms_text_pattern_new(word, 0);
  if (ms_text_pattern_is_in(pattern, recipe->title) || ms_text_pattern_is_in(pattern, recipe->id))
    return MS_RECIPE_TITLE_MATCHES;
  g_auto(GStrv) letters = g_str_tokenize_and_fold(word, NULL, NULL);
  if (*letters && g_str_match_string(word, recipe->keywords, FALSE))
    return MS_RECIPE_KEYWORD_MATCHES;
  return ms_text_pattern_is_in(pattern, recipe->about) ? MS_RECIPE_ABOUT_MATCHES : MS_RECIPE_UNLIKE;
}

MsRecipeMatch ms_recipe_match(const MsRecipe *recipe, const char *query) {
  g_autofree char *clean = ms_name_dup_clean(query);
  g_auto(GStrv) words = g_strsplit(clean, " ", -1);
  MsRecipeMatch match = MS_RECIPE_TITLE_MATCHES;
  for (char **word = words; *word; word++) {
    MsRecipeMatch found = **word ? match_word(recipe, *word) : match;
    match = MIN(match, found);
  }
  return match;
}

char *ms_parameter_dup_label(const MsParameter *parameter, bool real_time) {
  if (parameter->unit == MS_PARAMETER_PLAIN)
    return g_strdup(parameter->title);
  return g_strdup_printf("%s (%s)", parameter->title,
                         parameter->unit == MS_PARAMETER_PERCENT ? "%"
                         : real_time                             ? _("seconds")
                                                                 : _("rounds"));
}
