/* The import dialog's page that binds each fight stat to the sheet's columns by formula. */
#include "model/cell.h"
#include "ui/import/import-private.h"

#include <glib/gi18n.h>

static const char *const stats[] = {"hp",      "damage",   "cooldown", "range",    "speed",
                                    "defense", "accuracy", "evasion",  "variance", "level",
                                    "sight",   "targets",  "radius"};

static void on_typed(GtkEditable *entry, MsImportDialog *self) {
  MsSheetOptions *options = self->is_showing ? NULL : ms_import_dialog_options(self);
  if (!options)
    return;
  const char *stat = gtk_widget_get_name(GTK_WIDGET(entry));
  g_autofree char *formula = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
  if (*formula && !g_str_equal(formula, "="))
    g_hash_table_insert(options->bindings, g_strdup(stat), g_steal_pointer(&formula));
  else
    g_hash_table_remove(options->bindings, stat);
  ms_import_dialog_changed(self, true);
}

void ms_import_stats_build(MsImportDialog *self) {
  for (gsize i = 0; i < G_N_ELEMENTS(stats); i++) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", stats[i], "valign", GTK_ALIGN_CENTER,
                                    "width-chars", 30, NULL);
    gtk_widget_add_css_class(entry, "monospace");
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, stats[i],
                                   -1);
    g_signal_connect(entry, "changed", G_CALLBACK(on_typed), self);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", false, "title", stats[i],
                                  "activatable-widget", entry, "focusable", false, NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), entry);
    gtk_list_box_append(GTK_LIST_BOX(self->stats_list), row);
  }
}

/* What the stat is when nothing is typed for it. */
static char *dup_placeholder(const MsSheetPlan *sheet, const MsColumn *stat) {
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    if (column->stands_in && column->resembled == stat)
      return ms_column_dup_stand_in_formula(column);
    if (column->target == stat && !column->formula) {
      GString *formula = g_string_new("=");
      ms_formula_append_name(formula, column->header);
      return g_string_free(formula, false);
    }
  }
  const char *fallback = ms_column_spec(stat)->default_text;
  return fallback ? g_strdup_printf(_("%s by default"), fallback)
                  : g_strdup(_("needed for a fight"));
}

static char *dup_examples(const MsSheetPlan *sheet, const MsTable *result, const char *stat) {
  enum { EXAMPLES = 4, SHOWN_DIGITS = 4 };
  GString *text = g_string_new(NULL);
  const MsColumn *column = ms_table_find_column(result, stat);
  for (guint i = 0; i < MIN(ms_sheet_n_rows(sheet), EXAMPLES); i++) {
    MsRow row = g_array_index(sheet->outcome.rows, MsRow, i);
    MsValue value = row == MS_NO_ROW ? MS_EMPTY : ms_cell_value(column, row);
    g_string_append(text, i ? " · " : "");
    if (value.kind == MS_VALUE_NUMBER)
      g_string_append_printf(text, "%.*g", SHOWN_DIGITS, value.number);
    else if (value.kind == MS_VALUE_INT)
      ms_value_append(value, text);
    else
      g_string_append(text, value.kind == MS_VALUE_ERROR ? "⚠" : "–");
  }
  return g_string_free(text, false);
}

static void show_stat(MsImportDialog *self, AdwActionRow *row, const char *stat) {
  const MsSheetPlan *sheet = ms_import_dialog_sheet(self);
  const MsTable *result = ms_import_dialog_result(self);
  const MsColumn *column = ms_table_find_column(sheet->table, stat);
  GtkWidget *entry = adw_action_row_get_activatable_widget(row);
  const char *formula = g_hash_table_lookup(ms_import_dialog_options(self)->bindings, stat);
  g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
  if (formula ? !g_str_equal(formula, typed) : !g_str_equal(typed, "="))
    gtk_editable_set_text(GTK_EDITABLE(entry), formula ? formula : "");

  const MsColumnSpec *spec = ms_column_spec(column);
  g_autofree char *title =
      spec->unit ? g_strdup_printf("%s (%s)", stat, _(spec->unit)) : g_strdup(stat);
  g_autofree char *placeholder = dup_placeholder(sheet, column);
  g_autofree char *examples = result ? dup_examples(sheet, result, stat) : g_strdup("–");
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), title);
  adw_action_row_set_subtitle(row, examples);
  gtk_widget_set_tooltip_text(GTK_WIDGET(row), _(spec->help));
  gtk_entry_set_placeholder_text(GTK_ENTRY(entry), placeholder);
}

void ms_import_stats_show(MsImportDialog *self) {
  const MsSheetPlan *sheet = ms_import_dialog_sheet(self);
  MsTableKind kind = sheet && sheet->table ? ms_table_kind(sheet->table) : MS_TABLE_USER;
  bool fights =
      (kind == MS_TABLE_BREEDS || kind == MS_TABLE_PLAYERS) && sheet->raw->kind != MS_RAW_TYPED;
  adw_view_stack_page_set_visible(self->stats_page, fights);
  if (!fights)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS(stats); i++)
    show_stat(
        self,
        ADW_ACTION_ROW(gtk_list_box_get_row_at_index(GTK_LIST_BOX(self->stats_list), (gint)i)),
        stats[i]);

  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    const MsProfile *profile = &column->profile;
    if (column->formula || ms_column_is_left_out(column) ||
        (profile->n_numbers + profile->n_rolls) * 2 <= profile->n_filled)
      continue;
    g_string_append(names, names->len ? ", " : "");
    ms_formula_append_name(names, column->header);
  }
  g_autofree char *text = g_strdup_printf(
      _("Compute a stat from the file’s columns, as in =Delay/1000 or =roll(Min, Max). Its columns "
        "of numbers and dice: %s"),
      names->str);
  gtk_label_set_label(GTK_LABEL(self->headers_label), text);
}
