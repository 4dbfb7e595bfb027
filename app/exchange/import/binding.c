/* A bound column holds one formula in every row. The designer writes it with the sheet's headers,
 * which are changed here to the names that those columns come in under. */
#include "exchange/import/planning.h"

#include <glib/gi18n.h>

static const MsImportColumn *find_input(const MsSheetPlan *sheet, const char *name) {
  const MsImportColumn *column = ms_sheet_find_header(sheet, name);
  if (column && column->target && !column->formula)
    return column;
  return ms_sheet_find_target(sheet, ms_table_find_column(sheet->table, name));
}

static char *dup_renamed(const MsSheetPlan *sheet, const MsFormula *formula, GPtrArray *inputs,
                         GError **error) {
  const char *text = ms_formula_text(formula);
  g_autoptr(GString) renamed = g_string_new(*text == '=' ? "" : "=");
  guint n_mentions, copied = 0;
  const MsMention *mentions = ms_formula_mentions(formula, &n_mentions);
  for (const MsMention *mention = mentions; mention < mentions + n_mentions; mention++) {
    const MsImportColumn *input = find_input(sheet, mention->text);
    if (mention->kind != MS_MENTION_NAME ||
        (!input && ms_table_find_column(sheet->table, mention->text)))
      continue;
    if (!input) {
      if (ms_sheet_require_header(sheet, mention->text, error))
        g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("“%s” is left out."), mention->text);
      return NULL;
    }
    g_string_append_len(renamed, text + copied, mention->start - copied);
    ms_formula_append_name(renamed, ms_column_name(input->target));
    copied = mention->end;
    if (!ms_column_spec(input->target)->default_text)
      g_ptr_array_add(inputs, (gpointer)input);
  }
  g_string_append(renamed, text + copied);
  return g_string_free(g_steal_pointer(&renamed), false);
}

static bool has_inputs(const MsSheetPlan *sheet, const GPtrArray *inputs, guint row) {
  for (guint i = 0; i < inputs->len; i++) {
    const char *text = ms_sheet_cell(sheet, inputs->pdata[i], row);
    if (!*text || g_str_equal(text, "=none"))
      return false;
  }
  return true;
}

static bool bind_column(MsSheetPlan *sheet, MsColumn *target, const char *text, GError **error) {
  MsFault fault;
  g_autoptr(MsFormula) formula = ms_formula_compile(text, &fault);
  g_autoptr(GPtrArray) inputs = g_ptr_array_new();
  g_autofree char *cause = formula ? NULL : ms_fault_dup_message(&fault, text);
  if (cause)
    g_set_error_literal(error, MS_ERROR, MS_ERROR_INVALID, cause);
  char *renamed = formula ? dup_renamed(sheet, formula, inputs, error) : NULL;
  if (!renamed) {
    g_prefix_error(error, _("the formula for %s: "), ms_column_name(target));
    return false;
  }

  MsImportColumn *column = ms_sheet_add_column(sheet, renamed, MS_DERIVED);
  column->target = target;
  column->formula = renamed;
  /* A row that lacks an input stays blank, to inherit the formula or keep the default. */
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++)
    if (has_inputs(sheet, inputs, row))
      ms_sheet_replace(sheet, column, row, renamed);
  return true;
}

char *ms_column_dup_stand_in_formula(const MsImportColumn *column) {
  GString *formula = g_string_new(column->has_fractions ? "=" : "=roll(");
  ms_formula_append_name(formula, column->header);
  g_string_append(formula, column->has_fractions ? "" : ")");
  return g_string_free(formula, false);
}

static const MsImportColumn *find_stand_in(const MsSheetPlan *sheet, const MsColumn *target) {
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    if (column->stands_in && column->resembled == target && column->target)
      return column;
  }
  return NULL;
}

bool ms_sheet_bind(MsSheetPlan *sheet, GError **error) {
  g_autoptr(GList) names = g_hash_table_get_keys(sheet->options->bindings);
  for (const GList *name = names; name; name = name->next) {
    const MsColumn *target = ms_table_find_column(sheet->table, name->data);
    if (!target || ms_column_is_users(target) || ms_column_spec(target)->role != MS_ROLE_VALUE) {
      g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("%s has no built-in stat “%s” to bind."),
                  ms_table_name(sheet->table), (const char *)name->data);
      return false;
    }
  }
  for (guint i = 0; i < ms_table_n_columns(sheet->table); i++) {
    MsColumn *target = ms_table_column(sheet->table, i);
    if (ms_column_is_users(target))
      break;
    const MsImportColumn *stand_in = find_stand_in(sheet, target);
    g_autofree char *formula =
        stand_in ? ms_column_dup_stand_in_formula(stand_in)
                 : g_strdup(g_hash_table_lookup(sheet->options->bindings, ms_column_name(target)));
    if (formula && !bind_column(sheet, target, formula, error))
      return false;
  }
  return true;
}
