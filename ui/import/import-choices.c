/* The import dialog's side panel: where a sheet goes and how it is read. */
#include "model/game.h"
#include "ui/import/import-private.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
  const char *value, *label;
} Choice;

static const Choice encodings[] = {
    {"", "UTF-8"},
    {"CP949", N_("Korean (CP949)")},
    {"CP932", N_("Japanese (Shift-JIS)")},
    {"EUC-JP", N_("Japanese (EUC-JP)")},
    {"GB18030", N_("Chinese (GBK)")},
    {"BIG5", N_("Chinese (Big5)")},
    {"UTF-16", "UTF-16"},
    {"CP1252", N_("Western (CP1252)")},
    {"CP1250", N_("Central European (CP1250)")},
    {"CP1251", N_("Cyrillic (CP1251)")},
    {"CP1254", N_("Turkish (CP1254)")},
    {"CP874", N_("Thai (CP874)")},
    {"CP1258", N_("Vietnamese (CP1258)")},
    {"MACINTOSH", N_("Western (Mac)")},
};

static const Choice separators[] = {
    {",", N_("Comma")}, {";", N_("Semicolon")}, {"\t", N_("Tab")}, {"|", N_("Vertical Bar")}};

/* No table can have this name. */
#define LEAVE_OUT "/"

/* What a drop-down offers, while it is being listed. */
typedef struct {
  GPtrArray *values, *labels;
} Menu;

static Menu menu_new(void) {
  return (Menu){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
}

static void menu_add(Menu menu, const char *value, const char *label) {
  g_ptr_array_add(menu.values, g_strdup(value));
  g_ptr_array_add(menu.labels, g_strdup(label));
}

static bool lists_the_same(GListModel *model, const GPtrArray *labels) {
  bool same = model && g_list_model_get_n_items(model) == labels->len;
  for (guint i = 0; same && i < labels->len; i++)
    same = g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(model), i), labels->pdata[i]);
  return same;
}

/* Gives the menu to the row, with `value` selected. */
static void menu_show(Menu menu, AdwComboRow *row, const char *value) {
  if (!lists_the_same(adw_combo_row_get_model(row), menu.labels)) {
    g_ptr_array_add(menu.labels, NULL);
    g_autoptr(GtkStringList) model = gtk_string_list_new((const char *const *)menu.labels->pdata);
    adw_combo_row_set_model(row, G_LIST_MODEL(model));
  }
  guint index = 0;
  g_ptr_array_find_with_equal_func(menu.values, value ? value : "", g_str_equal, &index);
  adw_combo_row_set_selected(row, index);
  g_ptr_array_unref(menu.labels);
  g_object_set_data_full(G_OBJECT(row), "values", menu.values, (GDestroyNotify)g_ptr_array_unref);
}

static const char *chosen_value(AdwComboRow *row) {
  const GPtrArray *values = g_object_get_data(G_OBJECT(row), "values");
  guint index = adw_combo_row_get_selected(row);
  return values && index < values->len ? values->pdata[index] : "";
}

static void show_destination(MsImportDialog *self) {
  Menu projects = menu_new();
  menu_add(projects, "", _("The Open Project"));
  menu_add(projects, "new", _("A New Project"));
  menu_show(projects, self->project_row, self->makes_new_project ? "new" : "");
  gtk_widget_set_visible(GTK_WIDGET(self->project_row), self->workspace != NULL);

  Menu sheets = menu_new();
  for (guint i = 0; i < self->dry_run->files->len; i++) {
    const MsDryRunFile *file = self->dry_run->files->pdata[i];
    g_autofree char *name = g_filename_display_basename(file->path);
    guint count = file->source ? file->source->sheets->len : 0;
    for (guint k = 0; k < MAX(count, 1); k++) {
      g_autofree char *value = g_strdup_printf("%u %u", i, k);
      const char *label = count > 1 ? ((MsRawSheet *)file->source->sheets->pdata[k])->name : name;
      const MsSheetPlan *sheet = ms_dry_run_find_sheet(self->dry_run, file, k);
      bool changes = self->dry_run->project && sheet && ms_sheet_has_changes(sheet);
      g_autofree char *marked = changes ? g_strdup_printf(_("%s (changed)"), label) : NULL;
      menu_add(sheets, value, marked ? marked : label);
    }
  }
  g_autofree char *shown = g_strdup_printf("%u %u", self->file, self->sheet);
  gtk_widget_set_visible(GTK_WIDGET(self->sheet_row), sheets.values->len > 1);
  menu_show(sheets, self->sheet_row, shown);
}

static void show_table(MsImportDialog *self, const MsSheetPlan *sheet) {
  gtk_widget_set_sensitive(GTK_WIDGET(self->table_row), sheet && !sheet->is_joined);
  Menu tables = menu_new();
  MsDocument *draft = sheet ? self->dry_run->plan->draft : NULL;
  for (guint i = 0; draft && i < ms_document_n_tables(draft); i++) {
    if (ms_table_is_hidden(ms_document_table(draft, i)))
      continue;
    const char *name = ms_table_name(ms_document_table(draft, i));
    g_autofree char *label = g_strdup_printf(_("%s (new)"), name);
    menu_add(tables, name,
             ms_document_find_table(self->dry_run->plan->project, name) ? name : label);
  }
  if (sheet && ms_document_check_table_name(draft, sheet->raw->name, NULL)) {
    g_autofree char *label = g_strdup_printf(_("%s (new)"), sheet->raw->name);
    menu_add(tables, sheet->raw->name, label);
  }
  if (sheet && (!sheet->table || gtk_widget_get_visible(GTK_WIDGET(self->sheet_row))))
    menu_add(tables, LEAVE_OUT, _("None"));
  menu_show(tables, self->table_row,
            sheet && sheet->table ? ms_table_name(sheet->table) : LEAVE_OUT);
}

static void show_listed(AdwComboRow *row, const Choice *choices, gsize count, const char *value) {
  Menu menu = menu_new();
  bool is_listed = !value || !*value;
  for (gsize i = 0; i < count; i++) {
    menu_add(menu, choices[i].value, _(choices[i].label));
    is_listed |= g_strcmp0(choices[i].value, value) == 0;
  }
  if (!is_listed)
    menu_add(menu, value, value);
  menu_show(menu, row, value);
}

static void show_reading(MsImportDialog *self, const MsSheetPlan *sheet) {
  static const Choice decimals[] = {{"", N_("Automatic")}, {".", "1,234.5"}, {",", "1.234,5"}};
  const MsDryRunFile *file = ms_import_dialog_file(self);
  MsSourceKind kind = file->source ? file->source->kind : MS_SOURCE_TEXT;
  char separator[] = {sheet ? sheet->raw->separator : file->separator, '\0'};
  show_listed(self->encoding_row, encodings, G_N_ELEMENTS(encodings), file->encoding);
  show_listed(self->separator_row, separators, G_N_ELEMENTS(separators), separator);
  show_listed(self->decimal_row, decimals, G_N_ELEMENTS(decimals),
              decimals[sheet ? sheet->options->decimal : MS_DECIMAL_FIND].value);
  gtk_widget_set_visible(self->reading_group, kind != MS_SOURCE_PROJECT);
  gtk_widget_set_visible(GTK_WIDGET(self->encoding_row), kind != MS_SOURCE_XLSX);
  gtk_widget_set_visible(GTK_WIDGET(self->separator_row), kind == MS_SOURCE_TEXT);
  gtk_widget_set_sensitive(GTK_WIDGET(self->decimal_row), sheet != NULL);
}

static char *dup_line_label(const MsRawSheet *raw, guint row) {
  enum { LONGEST = 32 };
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "%u:", ms_raw_row(raw, row)->line);
  for (guint i = 0; i < ms_raw_row(raw, row)->width && text->len < (gsize)LONGEST * 4; i++)
    g_string_append_printf(text, "%s %s", i ? "," : "", ms_raw_cell(raw, row, i));
  return ms_import_dup_short(text->str, LONGEST);
}

static void show_header(MsImportDialog *self, const MsSheetPlan *sheet) {
  enum { LINES = 50 };
  Menu lines = menu_new();
  menu_add(lines, "-1", _("None"));
  gint header = sheet ? sheet->layout.header : MS_NO_HEADER;
  g_autofree char *chosen = NULL;
  for (guint row = 0; sheet && row < ms_raw_n_rows(sheet->raw) &&
                      (lines.values->len <= LINES || (gint)row <= header);
       row++) {
    if (ms_raw_row(sheet->raw, row)->width == 0)
      continue;
    g_autofree char *value = g_strdup_printf("%u", ms_raw_row(sheet->raw, row)->line);
    g_autofree char *label = dup_line_label(sheet->raw, row);
    menu_add(lines, value, label);
    if ((gint)row == header)
      chosen = g_steal_pointer(&value);
  }
  menu_show(lines, self->header_row, chosen);
}

static void show_rows(MsImportDialog *self, const MsSheetPlan *sheet) {
  bool has_layout =
      !sheet || sheet->raw->kind == MS_RAW_TEXT || sheet->raw->kind == MS_RAW_WORKBOOK;
  show_header(self, sheet);
  gtk_widget_set_sensitive(self->rows_group, sheet && !sheet->options->skip);
  gtk_widget_set_visible(GTK_WIDGET(self->header_row), has_layout);
  gtk_widget_set_visible(self->all_rows_row, has_layout);
  gtk_switch_set_active(self->all_rows_switch, sheet && sheet->options->all_rows);
  gtk_widget_set_visible(
      self->replace_row,
      sheet && (sheet->base || sheet->options->replace ||
                g_error_matches(self->dry_run->error, MS_IMPORT_ERROR, MS_IMPORT_ERROR_BASE)));
  gtk_switch_set_active(self->replace_switch, sheet && sheet->options->replace);
  gtk_widget_set_visible(self->fractions_row,
                         sheet && sheet->needs_fractions && self->dry_run->project);
  gtk_switch_set_active(self->fractions_switch, sheet && sheet->options->fractions);

  const MsImportColumn *key = sheet ? sheet->key : NULL;
  Menu keys = menu_new();
  bool is_users = sheet && sheet->table && ms_table_kind(sheet->table) == MS_TABLE_USER;
  if (is_users)
    menu_add(keys, "", _("None"));
  for (guint i = 0; (key || is_users) && i < sheet->columns->len; i++) {
    const MsImportColumn *column = sheet->columns->pdata[i];
    if (column->index != MS_DERIVED && !column->repeats && !column->is_folded)
      menu_add(keys, column->header, column->header);
  }
  menu_show(keys, self->key_row, !key ? NULL : key->repeats ? key->repeats->header : key->header);
  gtk_widget_set_sensitive(GTK_WIDGET(self->key_row), key || is_users);
  gtk_widget_set_visible(self->number_keys_row, key && sheet->n_bad_keys > 0);
  gtk_switch_set_active(self->number_keys_switch, key && sheet->options->number_keys);
}

/* A project's own sheets bring its timing with them. */
static void show_timing(MsImportDialog *self) {
  static const Choice timings[MS_N_TIMINGS] = {
      [MS_TIMING_REAL_TIME] = {"real_time", N_("No, Real Time")},
      [MS_TIMING_ROUNDS] = {"rounds", N_("In Rounds")},
      [MS_TIMING_TURNS] = {"turns", N_("One by One")},
      [MS_TIMING_GAUGE] = {"gauge", N_("By Gauges")},
  };
  MsDocument *result = self->dry_run->result;
  if (!result)
    return;
  bool is_asked = false;
  for (guint i = 0; i < self->dry_run->plan->sheets->len; i++) {
    const MsSheetPlan *sheet = self->dry_run->plan->sheets->pdata[i];
    is_asked |=
        ms_sheet_holds_units(sheet) && sheet->raw->kind != MS_RAW_TYPED && !sheet->raw->baseline;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->game_list), is_asked);
  gtk_widget_set_sensitive(GTK_WIDGET(self->timing_row),
                           !ms_table_is_hidden(ms_document_table(result, MS_TABLE_GAME)));
  show_listed(self->timing_row, timings, G_N_ELEMENTS(timings),
              timings[ms_document_game(result).timing].value);
}

void ms_import_choices_show(MsImportDialog *self) {
  const MsSheetPlan *sheet = ms_import_dialog_sheet(self);
  show_destination(self);
  show_table(self, sheet);
  show_reading(self, sheet);
  show_rows(self, sheet);
  show_timing(self);
}

static void choose_for_sheet(MsImportDialog *self, AdwComboRow *row, MsSheetOptions *options) {
  const char *value = chosen_value(row);
  if (row == self->table_row)
    ms_sheet_options_choose_table(options, g_str_equal(value, LEAVE_OUT) ? NULL : value);
  else if (row == self->header_row)
    ms_sheet_options_choose_header_line(options, (gint)g_ascii_strtoll(value, NULL, 10));
  else if (row == self->key_row)
    ms_sheet_options_choose_key(options, value);
  else
    options->decimal = (MsDecimal)adw_combo_row_get_selected(row);
}

static void on_chosen(AdwComboRow *row, GParamSpec *property, MsImportDialog *self) {
  if (self->is_showing)
    return;
  const char *value = chosen_value(row);
  MsDryRunFile *file = ms_import_dialog_file(self);
  if (row == self->sheet_row) {
    char *rest;
    self->file = (guint)g_ascii_strtoull(value, &rest, 10);
    self->sheet = (guint)g_ascii_strtoull(rest, NULL, 10);
    ms_import_dialog_show(self);
    return;
  }
  if (row == self->timing_row) {
    g_free(self->dry_run->timing);
    self->dry_run->timing = g_strdup(value);
  } else if (row == self->project_row)
    self->makes_new_project = *value;
  else if (row == self->encoding_row)
    ms_dry_run_file_set_text_options(file,
                                     &(MsTextOptions){*value ? value : NULL, file->separator});
  else if (row == self->separator_row)
    ms_dry_run_file_set_text_options(file, &(MsTextOptions){file->encoding, *value});
  else if (ms_import_dialog_options(self))
    choose_for_sheet(self, row, ms_import_dialog_options(self));
  ms_import_dialog_changed(self, false);
}

static void on_switched(MsImportDialog *self) {
  MsSheetOptions *options = self->is_showing ? NULL : ms_import_dialog_options(self);
  if (!options)
    return;
  options->all_rows = gtk_switch_get_active(self->all_rows_switch);
  options->replace = gtk_switch_get_active(self->replace_switch);
  options->fractions = gtk_switch_get_active(self->fractions_switch);
  options->number_keys = gtk_switch_get_active(self->number_keys_switch);
  ms_import_dialog_changed(self, false);
}

void ms_import_choices_connect(MsImportDialog *self) {
  AdwComboRow *rows[] = {self->project_row,  self->sheet_row,     self->table_row,
                         self->encoding_row, self->separator_row, self->decimal_row,
                         self->header_row,   self->key_row,       self->timing_row};
  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
    g_signal_connect(rows[i], "notify::selected", G_CALLBACK(on_chosen), self);
  GtkSwitch *switches[] = {self->all_rows_switch, self->number_keys_switch, self->replace_switch,
                           self->fractions_switch};
  for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
    g_signal_connect_swapped(switches[i], "notify::active", G_CALLBACK(on_switched), self);
}
