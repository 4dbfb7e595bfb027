#include "recipes/cautions.h"

#include "model/game.h"
#include "model/known-names.h"
#include "model/new-builtins.h"
#include "model/players.h"
#include "model/stat-readers.h"
#include "sheet/listed-rows.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MOST_HEIRS_NAMED = 5 };

static void caution(GString *text, const char *sentence) {
  g_string_append_printf(text, "⚠ %s\n", sentence);
}

static double number_in(const MsTable *table, const char *column, MsRow row) {
  double number = 0;
  ms_value_get_number(ms_cell_final_value(ms_table_builtin_column(table, column), row), &number);
  return number;
}

/* The built-in damage rule does, until it is replaced. */
static bool reads_defense(MsDocument *document) {
  return ms_document_reads_stat(document, "defense") ||
         ms_document_builtin_rule(document, "damage").row == MS_NO_ROW;
}

/* Whether a unit that the owner may fight has a list in that column, or a number above 0 and up to
 * `most`. */
static bool some_enemy_has(MsPlace owner, const char *name, double most) {
  static const MsTableKind SIDES[] = {MS_TABLE_BREEDS, MS_TABLE_PLAYERS};
  for (guint s = 0; s < G_N_ELEMENTS(SIDES); s++) {
    const MsTable *units = ms_document_table(ms_table_document(owner.table), SIDES[s]);
    const MsColumn *column = units == owner.table ? NULL : ms_table_builtin_column(units, name);
    for (guint i = 0; column && i < ms_table_n_rows(units); i++) {
      MsValue value = ms_cell_final_value(column, ms_table_row(units, i));
      double number = 0;
      if (value.kind == MS_VALUE_LIST
              ? value.list->length > 0
              : ms_value_get_number(value, &number) && number > 0 && number <= most)
        return true;
    }
  }
  return false;
}

static bool spends_mana(MsPlace unit) {
  unit.column = ms_table_builtin_column(unit.table, "skills");
  g_autoptr(GArray) skills = ms_list_dup_rows(unit);
  for (guint i = 0; i < skills->len; i++)
    if (number_in(ms_column_target(unit.column), "cost", g_array_index(skills, MsRow, i)) > 0)
      return number_in(unit.table, "mana", unit.row) > 0;
  return false;
}

static bool lists(MsPlace list, MsRow row) {
  g_autoptr(GArray) rows = ms_list_dup_rows(list);
  for (guint i = 0; i < rows->len; i++)
    if (g_array_index(rows, MsRow, i) == row)
      return true;
  return false;
}

static bool is_lone_player(MsPlace owner) {
  if (ms_table_kind(owner.table) != MS_TABLE_PLAYERS || ms_row_is_abstract(owner.table, owner.row))
    return false;
  MsColumn *members = ms_table_builtin_column(owner.table, "members");
  for (guint i = 0; i < ms_table_n_rows(owner.table); i++)
    if (lists((MsPlace){owner.table, members, ms_table_row(owner.table, i)}, owner.row))
      return false;
  return true;
}

void ms_caution_of_needs(GString *text, const MsRecipe *recipe, MsPlace owner) {
  bool is_breed = ms_table_kind(owner.table) == MS_TABLE_BREEDS;
  bool is_unit = is_breed || ms_table_kind(owner.table) == MS_TABLE_PLAYERS;
  MsRecipeNeeds needs = recipe->needs;
  if (needs & MS_NEEDS_DEFENSE && !reads_defense(ms_table_document(owner.table)))
    caution(text, _("No rule or formula of this project reads defense, so this changes nothing."));
  else if (needs & MS_NEEDS_DEFENSE && !some_enemy_has(owner, "defense", INFINITY))
    caution(text, _("No enemy has any defense yet, so this changes nothing."));
  if (needs & MS_NEEDS_CASTERS && !some_enemy_has(owner, "skills", INFINITY) &&
      !some_enemy_has(owner, "patterns", INFINITY))
    caution(text, _("No enemy has a skill yet, so this changes nothing."));
  if (needs & MS_NEEDS_MANA && is_unit && !spends_mana(owner))
    caution(text, _("This changes nothing until it has mana, and a skill with a cost."));
  if (needs & MS_NEEDS_ALLIES && is_breed)
    caution(text, _("This shows only in an encounter where it has allies."));
  if (needs & MS_NEEDS_ALLIES && is_lone_player(owner))
    caution(text, _("It is in no party, and this needs allies."));
  if (needs & MS_NEEDS_SURVIVORS && is_lone_player(owner))
    caution(text, _("It is in no party, so the fight ends with its death."));
}

void ms_caution_of_cost(GString *text, MsPlace unit, MsRow skill) {
  const MsTable *skills = ms_document_table(ms_table_document(unit.table), MS_TABLE_SKILLS);
  if (number_in(skills, "cost", skill) > number_in(unit.table, "mana", unit.row))
    caution(text, _("It has less mana than this costs."));
}

void ms_caution_of_effect(GString *text, const MsRecipe *recipe, MsPlace owner, MsRow effect) {
  MsDocument *document = ms_table_document(owner.table);
  const MsTable *effects = ms_document_table(document, MS_TABLE_EFFECTS);
  MsValue to = ms_cell_value(ms_table_builtin_column(effects, "to"), effect);
  if (to.kind == MS_VALUE_TEXT && to.index == MS_TO_ENEMIES &&
      ms_document_timing_uses(document, MS_IN_REAL_TIME) &&
      !some_enemy_has(owner, "range", number_in(effects, "radius", effect)))
    caution(
        text,
        _("Its opponents attack from beyond this radius, so it hits only those that are caught up close."));
  MsValue breed = ms_cell_value(ms_table_builtin_column(effects, "breed"), effect);
  if (recipe->needs & MS_NEEDS_WEAKER_SPAWN && ms_table_builtin_column(owner.table, "hp") &&
      breed.kind == MS_VALUE_TEXT &&
      number_in(ms_document_table(document, MS_TABLE_BREEDS), "hp", breed.index) >=
          number_in(owner.table, "hp", owner.row))
    caution(text, _("It splits only into a breed with less hp than its own."));
}

void ms_caution_of_heirs(GString *text, MsPlace list, MsRow listed) {
  g_autoptr(GString) names = g_string_new(NULL);
  guint n_heirs = 0, n_named = 0;
  const MsRow *heirs = ms_row_descendants(list.table, list.row, &n_heirs);
  for (guint i = 0; i < n_heirs && n_named <= MOST_HEIRS_NAMED; i++) {
    if (!ms_cell_text(list.column, heirs[i]) ||
        lists((MsPlace){list.table, list.column, heirs[i]}, listed))
      continue;
    g_autofree char *label = ms_row_dup_label(list.table, heirs[i]);
    g_string_append_printf(names, n_named ? _(", “%s”") : _("“%s”"),
                           n_named < MOST_HEIRS_NAMED ? label : "…");
    n_named++;
  }
  if (n_named == 0)
    return;
  /* Translators: a column such as "passives", and names of rows. */
  g_autofree char *sentence =
      g_strdup_printf(_("Left out, as a list typed in %s replaces the inherited one: %s."),
                      ms_column_name(list.column), names->str);
  caution(text, sentence);
}
