#include "sheet/listed-rows.h"

#include "formula/list.h"
#include "model/cell.h"
#include "model/players.h"
#include "model/rename.h"
#include "sheet/checklist.h"

#include <glib/gi18n.h>

enum { MAX_SHARERS_NAMED = 5 };

MsColumn *ms_table_effect_list(const MsTable *table) {
  MsColumn *column =
      ms_table_kind(table) == MS_TABLE_USER ? NULL : ms_table_builtin_column(table, "effects");
  const MsTable *effects = ms_document_table(ms_table_document(table), MS_TABLE_EFFECTS);
  return column && !ms_column_is_hidden(column) && !ms_table_is_hidden(effects) ? column : NULL;
}

static GPtrArray *dup_items(MsPlace list) {
  MsPlace of_breed = ms_cell_from_breed(list.column, list.row);
  MsPlace cell = of_breed.column ? of_breed : list;
  MsValue value = ms_cell_value(cell.column, cell.row);
  const char *text = ms_cell_source(cell.column, cell.row).text;
  g_autoptr(MsPool) pool = ms_pool_new();
  if (value.kind == MS_VALUE_ERROR && text && !ms_type_is_formula(MS_TYPE_LIST, text))
    value = ms_list_parse(text, pool);
  GPtrArray *items = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; value.kind == MS_VALUE_LIST && i < value.list->length; i++)
    g_ptr_array_add(items, g_strdup(value.list->items[i]));
  return items;
}

GArray *ms_list_dup_rows(MsPlace list) {
  const MsTable *table = ms_column_target(list.column);
  g_autoptr(GPtrArray) items = dup_items(list);
  g_autofree bool *seen = ms_rows_dup_mask(table, NULL, 0);
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(MsRow));
  for (guint i = 0; i < items->len; i++) {
    MsRow row = ms_table_find_row(table, items->pdata[i]);
    if (row != MS_NO_ROW && !seen[row]) {
      seen[row] = true;
      g_array_append_val(rows, row);
    }
  }
  return rows;
}

/* The end of the list if no item names the row. */
static guint find_item(MsPlace list, const GPtrArray *items, MsRow row) {
  const MsTable *table = ms_column_target(list.column);
  guint index = 0;
  while (index < items->len &&
         (row == MS_NO_ROW || ms_table_find_row(table, items->pdata[index]) != row))
    index++;
  return index;
}

static void drop_items(MsPlace list, GPtrArray *items, const MsRow *rows, guint count) {
  for (guint i = 0; i < count; i++)
    for (guint index; (index = find_item(list, items, rows[i])) < items->len;)
      g_ptr_array_remove_index(items, index);
}

static guint add_items(MsPlace list, GPtrArray *items, const MsRow *rows, guint count, MsRow next) {
  guint index = find_item(list, items, next), n_added = 0;
  for (guint i = 0; i < count; i++)
    if (find_item(list, items, rows[i]) == items->len)
      g_ptr_array_insert(items, (int)(index + n_added++),
                         g_strdup(ms_row_name(ms_column_target(list.column), rows[i])));
  return n_added;
}

/* "=inherited + …" cannot give every order, and the items are then spelt out. */
static void type_items(MsEdit *edit, MsPlace list, const GPtrArray *items) {
  g_autoptr(GString) plain = g_string_new(NULL);
  for (guint i = 0; i < items->len; i++)
    g_string_append_printf(plain, "%s%s", i ? "; " : "", (const char *)items->pdata[i]);
  g_autofree char *text =
      ms_cell_dup_list_text(list.column, list.row, (const char *const *)items->pdata, items->len);
  g_autofree char *result =
      ms_value_dup_text(*text ? ms_cell_try(list.column, list.row, text)
                              : ms_cell_inherited_value(list.column, list.row));
  ms_edit_set(edit, list.column, list.row, g_str_equal(result, plain->str) ? text : plain->str);
}

/* A player goes on following the list of its breed. */
static void append_to_formula(MsEdit *edit, MsPlace list, const GPtrArray *items, guint first) {
  g_autoptr(GString) formula = g_string_new(ms_cell_text(list.column, list.row));
  if (formula->len == 0)
    g_string_printf(formula, "=breed.%s", ms_column_name(list.column));
  for (guint i = first; i < items->len; i++)
    ms_formula_append_text(g_string_append(formula, " + "), items->pdata[i]);
  ms_edit_set(edit, list.column, list.row, formula->str);
}

guint ms_edit_list_rows(MsEdit *edit, MsPlace list, const MsRow *rows, guint count, MsRow next) {
  if (ms_edit_error(edit))
    return 0;
  const char *own = ms_cell_text(list.column, list.row);
  const MsColumn *of_breed = ms_cell_from_breed(list.column, list.row).column;
  bool computed =
      own ? ms_type_is_formula(MS_TYPE_LIST, own) : of_breed && !ms_column_is_hidden(of_breed);
  g_autoptr(GPtrArray) items = dup_items(list);
  if (items->len == 0 && ms_cell_value(list.column, list.row).kind == MS_VALUE_ERROR) {
    g_autofree char *label = ms_row_dup_label(list.table, list.row);
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("The cell %s of “%s” has a problem. Mend that first"),
                   ms_column_name(list.column), label);
    return 0;
  }
  guint n_added = add_items(list, items, rows, count, next);
  if (n_added > 0 && computed && next == MS_NO_ROW)
    append_to_formula(edit, list, items, items->len - n_added);
  else if (n_added > 0)
    type_items(edit, list, items);
  return n_added;
}

GArray *ms_rows_dup_effects(MsTable *table, const MsRow *rows, guint count) {
  GArray *effects = g_array_new(FALSE, FALSE, sizeof(MsRow));
  MsColumn *column = ms_table_effect_list(table);
  g_autofree bool *seen = column ? ms_rows_dup_mask(ms_column_target(column), NULL, 0) : NULL;
  for (guint i = 0; column && i < count; i++) {
    g_autoptr(GArray) listed = ms_list_dup_rows((MsPlace){table, column, rows[i]});
    for (guint k = 0; k < listed->len; k++) {
      MsRow effect = g_array_index(listed, MsRow, k);
      if (!seen[effect])
        g_array_append_val(effects, effect);
      seen[effect] = true;
    }
  }
  return effects;
}

/* Each search for uses reads the whole project, so it takes many rows at once where it can. */
void ms_edit_delete_unused_rows(MsEdit *edit, MsTable *table, const MsRow *rows, guint count) {
  if (count == 0 || ms_edit_error(edit))
    return;
  g_autoptr(GArray) uses = ms_rows_dup_uses(table, rows, count);
  if (uses->len == 0) {
    ms_edit_delete_rows(edit, table, rows, count);
  } else if (count > 1) {
    ms_edit_delete_unused_rows(edit, table, rows, count / 2);
    ms_edit_delete_unused_rows(edit, table, rows + count / 2, count - count / 2);
  }
}

void ms_edit_unlist_rows(MsEdit *edit, MsPlace list, const MsRow *rows, guint count) {
  MsTable *table = ms_column_target(list.column);
  g_autoptr(GPtrArray) items = dup_items(list);
  drop_items(list, items, rows, count);
  type_items(edit, list, items);
  ms_edit_delete_unused_rows(edit, table, rows, count);
  ms_edit_set_place(edit, list);
}

void ms_edit_move_listed_rows(MsEdit *edit, MsPlace list, const MsRow *rows, guint count,
                              MsRow next) {
  g_autoptr(GPtrArray) items = dup_items(list);
  drop_items(list, items, rows, count);
  add_items(list, items, rows, count, next);
  type_items(edit, list, items);
  ms_edit_set_place(edit, list);
}

MsRow ms_edit_add_listed_rows(MsEdit *edit, MsPlace list, guint count, MsRow next) {
  MsTable *table = ms_column_target(list.column);
  g_autofree char *label = ms_row_dup_label(list.table, list.row);
  /* Translators: the name that a new effect gets, after its skill, passive or status. */
  g_autofree char *base = g_strdup_printf(_("%s effect"), label);
  g_autofree char *name = ms_table_dup_free_name(table, base);
  MsRow first = ms_edit_insert_rows(edit, table, ms_table_n_rows(table), count);
  if (first == MS_NO_ROW || count == 0)
    return first;

  MsColumn *names = ms_table_role_column(table, MS_ROLE_NAME);
  ms_edit_set(edit, names, first, name);
  g_autofree MsRow *rows = g_new(MsRow, count);
  for (guint i = 0; i < count; i++)
    rows[i] = first;
  g_autoptr(GPtrArray) further_names = ms_table_dup_free_names(table, rows, count - 1);
  for (guint i = 1; i < count; i++) {
    rows[i] = first + i;
    ms_edit_set(edit, names, rows[i], further_names->pdata[i - 1]);
  }
  ms_edit_list_rows(edit, list, rows, count, next);
  ms_edit_set_place(edit, list);
  return first;
}

char *ms_list_dup_sharers(MsPlace list, MsRow row) {
  g_autoptr(GArray) uses = ms_row_dup_uses(ms_column_target(list.column), row);
  GString *text = g_string_new(NULL);
  for (guint i = 0, n_named = 0; i < uses->len && n_named <= MAX_SHARERS_NAMED; i++) {
    MsPlace use = g_array_index(uses, MsPlace, i);
    if (use.row == MS_NO_ROW || ms_column_spec(use.column)->type != MS_TYPE_LIST ||
        (use.table == list.table && use.row == list.row))
      continue;
    g_autofree char *label = ms_row_dup_label(use.table, use.row);
    g_string_append(text, text->len ? ", " : "");
    g_string_append(text, n_named++ < MAX_SHARERS_NAMED ? label : "…");
  }
  return g_string_free(text, text->len == 0);
}
