#include "sheet/checklist.h"

#include "formula/name.h"

typedef struct {
  const char *const *items;
  guint count;
} Items;

/* Appends each of `these` that is not among `those`. */
static void append_terms(GString *formula, const char *sign, Items these, Items those) {
  for (guint i = 0; i < these.count; i++) {
    guint at = 0;
    while (at < those.count && !ms_name_equal(these.items[i], those.items[at]))
      at++;
    if (at == those.count) {
      g_string_append(formula, sign);
      ms_formula_append_text(formula, these.items[i]);
    }
  }
}

char *ms_cell_dup_list_text(const MsColumn *column, MsRow row, const char *const *items,
                            guint count) {
  MsValue above = row == MS_NO_ROW ? MS_EMPTY : ms_cell_inherited_value(column, row);
  bool inherits_items = above.kind == MS_VALUE_LIST && above.list->length > 0;
  GString *text = g_string_new(NULL);

  if (inherits_items && count == 0) {
    g_string_append(text, "=none");
  } else if (inherits_items &&
             (!ms_cell_text(column, row) || ms_cell_source(column, row).formula)) {
    Items wanted = {items, count}, inherited = {above.list->items, above.list->length};
    append_terms(text, " + ", wanted, inherited);
    append_terms(text, " - ", inherited, wanted);
    g_string_prepend(text, text->len > 0 ? "=inherited" : "");
  } else {
    for (guint i = 0; i < count; i++)
      g_string_append_printf(text, "%s%s", i > 0 ? "; " : "", items[i]);
  }
  return g_string_free(text, FALSE);
}
