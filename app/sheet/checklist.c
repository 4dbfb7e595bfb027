#include "sheet/checklist.h"

#include "formula/list.h"

/* Appends each of `these` that is not among `those`. */
static void append_terms(GString *formula, const char *sign, MsValue these, MsValue those,
                         MsPool *pool) {
  const MsList *terms = ms_list_combine(pool, these, those, false).list;
  for (guint i = 0; i < terms->length; i++)
    ms_formula_append_text(g_string_append(formula, sign), terms->items[i]);
}

char *ms_cell_dup_list_text(const MsColumn *column, MsRow row, const char *const *items,
                            guint count) {
  MsValue above = row == MS_NO_ROW ? MS_EMPTY : ms_cell_inherited_value(column, row);
  bool inherits_items = above.kind == MS_VALUE_LIST && above.list->length > 0;
  bool has_parent = row != MS_NO_ROW && ms_row_parent(ms_column_table(column), row) != MS_NO_ROW;
  g_autoptr(MsPool) pool = ms_pool_new();
  MsList *list = ms_list_new(pool, count);
  MsValue wanted = {.kind = MS_VALUE_LIST, .list = list};
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < count; i++)
    list->items[i] = items[i];
  if (inherits_items && count == 0) {
    g_string_append(text, "=none");
  } else if ((inherits_items || (has_parent && above.kind != MS_VALUE_ERROR)) &&
             (!ms_cell_text(column, row) || ms_cell_source(column, row).formula)) {
    append_terms(text, " + ", wanted, above, pool);
    append_terms(text, " - ", above, wanted, pool);
    g_string_prepend(text, text->len > 0 ? "=inherited" : "");
  } else {
    ms_value_append(wanted, text);
  }
  return g_string_free(text, FALSE);
}

const char *ms_cell_toggled_text(const MsColumn *column, MsRow row) {
  if (!ms_value_same(ms_cell_value(column, row), MS_BOOL(true)))
    return "true";
  return ms_column_spec(column)->role == MS_ROLE_VALUE ? "false" : "";
}
