#include "exchange/import/game-setup.h"

#include "base/name.h"
#include "base/number.h"
#include "model/game.h"
#include "model/headers.h"
#include "recipes/mechanic.h"
#include "sheet/listed-rows.h"

#include <glib/gi18n.h>

typedef enum { PLAIN, PERCENT, MULTIPLIER } Unit;

typedef struct {
  const char *parameter;
  Unit unit;
  const char *headers; /* folded */
} Input;

/* clang-format off */
static const struct {
  const char *recipe;
  Input inputs[2];
} kinds[] = {
  {"critical-hits", {
    {"chance", PERCENT, "crit critical critrate critchance criticalrate criticalchance critprob crirate cri 치명타 치명타확률 치명타율 치명률 크리티컬 크리티컬확률 会心率 クリティカル率 暴击 暴击率 暴擊率"},
    {"bonus", MULTIPLIER, "critdamage critdmg criticaldamage critmultiplier criticalmultiplier 치명타피해 치명타데미지 치명타배율 크리티컬데미지 会心ダメージ クリティカル倍率 暴击伤害 暴伤"}}},
  {"lifesteal", {{"share", PERCENT, "lifesteal lifestealrate lifeleech vampirism 흡혈 흡혈률 吸血 吸血率 吸収率"}}},
  {"block", {{"chance", PERCENT, "blockrate blockchance 막기확률 블록확률 ブロック率 格挡率"}}},
  {"counter", {{"chance", PERCENT, "counterrate counterchance 반격확률 반격률 反撃率 反击率"}}},
  {"regeneration", {{"healing", PLAIN, "regen hpregen healthregen hprecovery 체력재생 체력회복 hp回復 生命回复 生命恢复"}}},
  {"mana-regeneration", {{"mana", PLAIN, "mpregen manaregen 마나재생 마나회복 mp回復 法力回复"}}},
};
/* clang-format on */

static const MsImportColumn *find_input(const MsSheetPlan *sheet, const Input *input) {
  g_auto(GStrv) headers = g_strsplit(input->headers ? input->headers : "", " ", -1);
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    g_autofree char *folded = ms_header_dup_folded(column->header);
    if (column->target && ms_column_is_users(column->target) &&
        ms_type_is_numeric(ms_column_spec(column->target)->type) &&
        g_strv_contains((const char *const *)headers, folded))
      return column;
  }
  return NULL;
}

static void clear_offer(gpointer offer) {
  g_free(((MsRecipeOffer *)offer)->title);
}

GArray *ms_plan_dup_recipe_offers(const MsImportPlan *plan) {
  GArray *offers = g_array_new(false, false, sizeof(MsRecipeOffer));
  g_array_set_clear_func(offers, clear_offer);
  g_autoptr(GPtrArray) recipes = NULL;
  for (guint i = 0; i < plan->sheets->len; i++) {
    const MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (!sheet->source || !ms_sheet_holds_units(sheet) || sheet->raw->kind == MS_RAW_TYPED ||
        sheet->raw->baseline)
      continue;
    for (guint kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
      MsRecipeOffer offer = {sheet, find_input(sheet, &kinds[kind].inputs[0]), .kind = kind};
      if (!offer.column)
        continue;
      recipes = recipes ? recipes : ms_recipes_load(NULL);
      offer.second = find_input(sheet, &kinds[kind].inputs[1]);
      offer.title = g_strdup(ms_recipes_find(recipes, kinds[kind].recipe)->title);
      g_array_append_val(offers, offer);
    }
  }
  return offers;
}

/* Games write 5% as 5, 0.05 or 500, and half again as 1.5, 150 or 50. */
static char *dup_formula(const MsSheetPlan *sheet, const MsImportColumn *column, Unit unit) {
  double most = 0, least = G_MAXDOUBLE, number = 0;
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    if (ms_number_parse(ms_sheet_cell(sheet, column, row), &number) && number > 0) {
      most = MAX(most, number);
      least = MIN(least, number);
    }
  }
  bool is_fraction =
      column->profile.n_percent == 0 && (unit == PERCENT ? least < 1 && most <= 1 : most < 10);
  double whole = is_fraction ? 1 : most > (unit == PERCENT ? 100 : 1000) ? 10000 : 100;
  GString *formula = g_string_new("=self.");
  ms_formula_append_name(formula, ms_column_name(column->target));
  if (unit != PLAIN && whole != 100)
    g_string_append(formula, is_fraction ? "*100" : "/100");
  if (unit == MULTIPLIER && least >= whole)
    g_string_append(formula, "-100");
  return g_string_free(formula, false);
}

static bool has_value(const MsSheetPlan *sheet, const MsImportColumn *column, guint row) {
  double number = 0;
  return ms_number_parse(ms_sheet_cell(sheet, column, row), &number);
}

/* Parents come first, so that a row which inherits the passive does not list it again. */
static void list_passive(MsEdit *edit, const MsRecipeOffer *offer, const char *name) {
  const MsSheetPlan *sheet = offer->sheet;
  MsTable *table = sheet->outcome.table;
  MsColumn *lists = ms_table_builtin_column(table, "passives");
  MsRow passive = ms_table_find_row(ms_column_target(lists), name);
  g_autofree bool *gets_it = ms_rows_dup_mask(table, NULL, 0);
  for (guint i = 0; i < ms_sheet_n_rows(sheet); i++) {
    MsRow row = g_array_index(sheet->outcome.rows, MsRow, i);
    if (row != MS_NO_ROW && has_value(sheet, offer->column, i) &&
        (!offer->second || has_value(sheet, offer->second, i)))
      gets_it[row] = true;
  }
  guint n_rows = ms_table_n_rows(table);
  g_autofree MsRow *order = g_memdup2(ms_table_family_order(table), n_rows * sizeof(MsRow));
  for (const MsRow *row = order; row < order + n_rows; row++) {
    if (!gets_it[*row])
      continue;
    /* A broken parent or formula comes in as a problem, and must not stop the import. */
    const char *typed = ms_cell_text(lists, *row);
    if (ms_cell_value(lists, *row).kind != MS_VALUE_ERROR || (typed && *typed != '='))
      ms_edit_list_rows(edit, (MsPlace){table, lists, *row}, &passive, 1, MS_NO_ROW);
    else if (!typed)
      ms_edit_set(edit, lists, *row, name);
  }
}

/* A rule may be run for any unit, so both kinds have the column. */
static void share_column(MsEdit *edit, const MsImportColumn *column) {
  bool is_of_breeds = ms_table_kind(ms_column_table(column->target)) == MS_TABLE_BREEDS;
  MsTable *other =
      ms_document_table(ms_edit_document(edit), is_of_breeds ? MS_TABLE_PLAYERS : MS_TABLE_BREEDS);
  if (!ms_table_find_column(other, ms_column_name(column->target)))
    ms_edit_add_column(edit, other,
                       &(MsColumnSpec){ms_column_name(column->target), MS_TYPE_NUMBER, "0"});
}

static void add_recipe(MsEdit *edit, const MsRecipeOffer *offer, const MsRecipe *recipe) {
  const MsSheetPlan *sheet = offer->sheet;
  g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_set_size(values, (gint)recipe->parameters->len);
  g_autoptr(GString) told = g_string_new(NULL);
  for (guint i = 0; i < recipe->parameters->len; i++) {
    const MsParameter *parameter = &g_array_index(recipe->parameters, MsParameter, i);
    const Input *inputs = kinds[offer->kind].inputs;
    if (g_str_equal(parameter->name, inputs[0].parameter))
      values->pdata[i] = dup_formula(sheet, offer->column, inputs[0].unit);
    else if (offer->second && g_str_equal(parameter->name, inputs[1].parameter))
      values->pdata[i] = dup_formula(sheet, offer->second, inputs[1].unit);
    g_autofree char *label = ms_parameter_dup_label(
        parameter, ms_document_timing_uses(ms_edit_document(edit), MS_IN_REAL_TIME));
    g_string_append_printf(told, "%s%s %s", i ? ", " : "", label,
                           values->pdata[i] ? (char *)values->pdata[i] : parameter->default_text);
  }
  share_column(edit, offer->column);
  if (offer->second)
    share_column(edit, offer->second);
  MsMechanic mechanic = {
      recipe, {sheet->outcome.table, NULL, MS_NO_ROW}, (const char *const *)values->pdata};
  g_autofree char *passive = ms_edit_add_mechanic_passive(edit, &mechanic);
  if (!passive)
    return;
  list_passive(edit, offer, passive);
  ms_notes_add(sheet->outcome.notes, MS_NOTE_INFO,
               _("The rows that have “%s” get the passive “%s”: %s."), offer->column->header,
               passive, told->str);
}

static void set_up_recipes(MsEdit *edit, const MsImportPlan *plan) {
  g_autoptr(GArray) offers = ms_plan_dup_recipe_offers(plan);
  g_autoptr(GHashTable) offered = g_hash_table_new(ms_name_hash, ms_name_equal);
  g_autoptr(GPtrArray) recipes =
      g_hash_table_size(plan->recipes) > 0 ? ms_recipes_load(NULL) : NULL;
  for (guint i = 0; i < offers->len && !ms_edit_error(edit); i++) {
    const MsRecipeOffer *offer = &g_array_index(offers, MsRecipeOffer, i);
    g_hash_table_add(offered, offer->column->header);
    if (g_hash_table_contains(plan->recipes, offer->column->header))
      add_recipe(edit, offer, ms_recipes_find(recipes, kinds[offer->kind].recipe));
    else if (offer->column->is_new)
      ms_notes_add(offer->sheet->outcome.notes, MS_NOTE_INFO,
                   _("Fights do not use “%s”, unless you take the recipe “%s” for it."),
                   offer->column->header, offer->title);
  }
  g_autoptr(GList) wanted = g_hash_table_get_keys(plan->recipes);
  for (const GList *header = wanted; header; header = header->next)
    if (!g_hash_table_contains(offered, header->data))
      ms_edit_refuse(edit, MS_ERROR_INVALID, _("There is no recipe for a column “%s”"),
                     (const char *)header->data);
}

void ms_edit_set_up_game(MsEdit *edit, const MsImportPlan *plan) {
  MsTable *game = ms_document_table(ms_edit_document(edit), MS_TABLE_GAME);
  if (ms_edit_error(edit))
    return;
  if (plan->timing && ms_table_is_hidden(game))
    ms_edit_refuse(edit, MS_ERROR_INVALID,
                   _("The timing cannot be set while your own table is called “game”"));
  else if (plan->timing)
    ms_edit_set(edit, ms_table_builtin_column(game, "timing"),
                ms_table_n_rows(game) > 0 ? ms_table_row(game, 0)
                                          : ms_edit_insert_rows(edit, game, 0, 1),
                plan->timing);
  set_up_recipes(edit, plan);
}
