/* Which of the table's columns each header points to: by choice, as last time, by name, or by a
 * usual name. */
#include "base/name.h"
#include "exchange/plan/owned-rows.h"
#include "exchange/plan/planning.h"
#include "model/headers.h"

#include <glib/gi18n.h>

MsImportColumn *ms_sheet_require_header(const MsSheetPlan *sheet, const char *header,
                                        GError **error) {
  MsImportColumn *column = ms_sheet_find_header(sheet, header);
  if (column)
    return column;
  g_autoptr(MsNearest) nearest = ms_nearest_new(header);
  for (guint i = 0; i < sheet->columns->len; i++)
    ms_nearest_offer(nearest, ((MsImportColumn *)sheet->columns->pdata[i])->header);
  if (ms_nearest_result(nearest))
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("there is no column “%s”. Did you mean “%s”?"),
                header, ms_nearest_result(nearest));
  else
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("there is no column “%s”."), header);
  return NULL;
}

static bool follow_choices(MsSheetPlan *sheet, GError **error) {
  GHashTableIter entries;
  gpointer header, name;
  g_hash_table_iter_init(&entries, sheet->options->targets);
  while (g_hash_table_iter_next(&entries, &header, &name)) {
    MsImportColumn *column = ms_sheet_require_header(sheet, header, error);
    if (!column)
      return false;
    MsColumn *target = *(char *)name ? ms_sheet_find_column(sheet, name) : NULL;
    const MsImportColumn *rival = ms_sheet_find_target(sheet, target);
    if (rival) {
      g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("“%s” and “%s” cannot both go to %s."),
                  rival->header, column->header, ms_column_name(target));
      return false;
    }
    column->target = target;
    column->chosen_name = name;
  }
  return true;
}

static bool is_open(const MsImportColumn *column) {
  return !column->target && !column->chosen_name;
}

static void assign_if_free(MsSheetPlan *sheet, MsImportColumn *column, MsColumn *target) {
  if (target && !ms_sheet_find_target(sheet, target))
    column->target = target;
}

static void follow_recalled(MsSheetPlan *sheet) {
  if (!sheet->recalled.table || !g_str_equal(sheet->recalled.table, ms_table_name(sheet->table)))
    return;
  for (guint i = 0; i < sheet->columns->len; i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    const char *name = g_hash_table_lookup(sheet->recalled.targets, column->header);
    if (!is_open(column) || !name || !*name)
      continue;
    assign_if_free(sheet, column, ms_sheet_find_column(sheet, name));
    column->chosen_name = column->target ? name : NULL;
  }
}

static void match_usual_headers(MsSheetPlan *sheet) {
  g_autoptr(GPtrArray) targets = g_ptr_array_new();
  for (guint i = 0; i < ms_table_n_columns(sheet->table); i++)
    if (ms_sheet_find_column(sheet, ms_column_name(ms_table_column(sheet->table, i))))
      g_ptr_array_add(targets, ms_table_column(sheet->table, i));
  g_autoptr(GPtrArray) headers = g_ptr_array_new();
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    g_ptr_array_add(headers, is_open(column) ? (char *)column->header : NULL);
  }
  g_autoptr(GPtrArray) meant = ms_headers_dup_columns(headers, targets);
  for (guint i = 0; i < meant->len; i++)
    assign_if_free(sheet, sheet->columns->pdata[i], meant->pdata[i]);
}

bool ms_sheet_map_headers(MsSheetPlan *sheet, GError **error) {
  if (!follow_choices(sheet, error))
    return false;
  follow_recalled(sheet);
  ms_sheet_map_fields(sheet);
  for (guint i = 0; i < sheet->columns->len; i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    if (is_open(column))
      assign_if_free(sheet, column, ms_sheet_find_column(sheet, column->header));
    /* A table's file from the project's own folder lists the colours, which stay as they are. */
    const MsColumn *colors = ms_table_role_column(sheet->table, MS_ROLE_COLORS);
    if (is_open(column) && ms_column_n_filled(colors) > 0 &&
        ms_name_equal(column->header, ms_column_name(colors)))
      column->chosen_name = "";
  }
  if (!ms_sheet_is_ours(sheet))
    match_usual_headers(sheet);
  return true;
}
