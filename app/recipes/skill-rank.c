#include "recipes/skill-rank.h"

#include "base/number.h"
#include "model/cell.h"
#include "model/players.h"
#include "recipes/recipe.h"

#include <math.h>

enum { HEADROOM = 100 }; /* for levels, crowds and hp_scale, which all raise an =expected */

/* Whether the skill is named after the recipe's row, and has a cell wherever that does. */
static bool came_from(const MsTable *skills, MsRow skill, const MsRecipeRow *source) {
  const char *name = ms_row_name(skills, skill);
  bool alike = source->table == MS_TABLE_SKILLS && name && g_str_has_prefix(name, source->name);
  for (guint i = 0; alike && i < source->cells->len; i++) {
    const char *column = g_array_index(source->cells, MsRecipeCell, i).column;
    alike = ms_cell_text(ms_table_builtin_column(skills, column), skill) != NULL;
  }
  return alike;
}

static gpointer load_recipes(gpointer unused) {
  return ms_recipes_load(NULL);
}

static bool is_ready_made(const MsTable *skills, MsRow skill) {
  static GOnce once = G_ONCE_INIT;
  const GPtrArray *recipes = g_once(&once, load_recipes, NULL);
  for (guint i = 0; i < recipes->len; i++) {
    const GArray *rows = ((const MsRecipe *)recipes->pdata[i])->rows;
    for (guint j = 0; j < rows->len; j++)
      if (came_from(skills, skill, &g_array_index(rows, MsRecipeRow, j)))
        return true;
  }
  return false;
}

static double largest_hp(const MsTable *units) {
  const MsColumn *column = ms_table_builtin_column(units, "hp");
  double largest = 1, hp = 0;
  for (guint i = 0; i < ms_table_n_rows(units); i++)
    if (ms_value_get_number(ms_cell_final_value(column, ms_table_row(units, i)), &hp))
      largest = MAX(largest, hp);
  return largest;
}

double ms_recipe_skill_rank(MsDocument *document, double tier) {
  const MsTable *skills = ms_document_table(document, MS_TABLE_SKILLS);
  const MsColumn *ranks = ms_table_builtin_column(skills, "rank");
  double highest = 0, rank = 0;
  bool by_formula = false;
  for (guint i = 0; i < ms_table_n_rows(skills); i++) {
    MsRow skill = ms_table_row(skills, i);
    const char *text = ms_cell_text(ranks, skill);
    if (!text || is_ready_made(skills, skill))
      continue;
    if (ms_number_parse(text, &rank))
      highest = MAX(highest, rank);
    else
      by_formula = true;
  }
  if (!by_formula)
    return floor(highest) + tier;
  double hp = MAX(largest_hp(ms_document_table(document, MS_TABLE_BREEDS)),
                  largest_hp(ms_document_table(document, MS_TABLE_PLAYERS)));
  return tier * pow(10, ceil(log10(MAX(HEADROOM * hp, highest + 1))));
}
