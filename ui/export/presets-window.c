#include "ui/export/presets-window.h"

#include "base/name.h"
#include "exchange/export/first-preset.h"
#include "model/new-builtins.h"
#include "model/presets.h"
#include "model/problem.h"
#include "ui/export/column-list.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/name-drop-down.h"
#include "ui/widgets/word-wrap.h"

#include <glib/gi18n.h>

struct _MsPresetsWindow {
  AdwWindow parent_instance;
  GtkDropDown *preset_choice, *format_choice, *table_choice;
  GtkListBox *file_list;
  GtkWidget *pages, *export_button, *preset_entry, *name_entry, *where_entry;
  GtkLabel *problem, *left_out;
  GtkTextView *preview;
  MsColumnList *columns;

  MsWorkspace *workspace;
  MsDocument *draft;
  GPtrArray *formats, *tables; /* of the two drop-downs */
  GArray *files;               /* MsRow: those of the preset shown */
  MsRow file;                  /* the one shown, or MS_NO_ROW */
  guint64 offered;             /* the draft's revision before the designer's first edit */
  bool is_filling, is_previewing, preview_is_stale;
};

G_DEFINE_FINAL_TYPE(MsPresetsWindow, ms_presets_window, ADW_TYPE_WINDOW)

static MsTable *exports_of(MsDocument *document) {
  return ms_document_table(document, MS_TABLE_EXPORTS);
}

static MsColumn *column_of(const MsPresetsWindow *self, const char *name) {
  return ms_table_builtin_column(exports_of(self->draft), name);
}

static const char *cell_of(const MsPresetsWindow *self, MsRow file, const char *column) {
  const char *text = file == MS_NO_ROW ? NULL : ms_preset_cell(self->draft, file, column);
  return text ? text : "";
}

static const MsExportFormat *chosen_format(const MsPresetsWindow *self) {
  return self->formats->pdata[gtk_drop_down_get_selected(self->format_choice)];
}

typedef struct {
  MsDocument *copy;
  const MsExportFormat *format;
  MsRow file;
} Preview;

static void make_preview(GTask *task, gpointer window, gpointer data, GCancellable *cancellable) {
  const Preview *preview = data;
  GError *error = NULL;
  char *text = ms_export_dup_preview(preview->copy, preview->format, preview->file, &error);
  g_object_unref(preview->copy);
  if (text)
    g_task_return_pointer(task, text, g_free);
  else
    g_task_return_error(task, error);
}

static void update_preview(MsPresetsWindow *self);

/* The last good preview stays under a problem, greyed. */
static void on_previewed(GObject *source, GAsyncResult *result, gpointer data) {
  MsPresetsWindow *self = MS_PRESETS_WINDOW(source);
  g_autoptr(GError) error = NULL;
  g_autofree char *text = g_task_propagate_pointer(G_TASK(result), &error);
  self->is_previewing = false;
  if (!gtk_widget_get_realized(GTK_WIDGET(self)))
    return;
  if (text)
    ms_text_view_show_verbatim(self->preview, text);
  gtk_widget_set_sensitive(GTK_WIDGET(self->preview), text != NULL);
  gtk_label_set_text(self->problem, error ? error->message : "");
  gtk_widget_set_visible(GTK_WIDGET(self->problem), error != NULL);
  if (self->preview_is_stale)
    update_preview(self);
}

static void update_preview(MsPresetsWindow *self) {
  self->preview_is_stale = self->is_previewing;
  if (self->is_previewing || self->file == MS_NO_ROW)
    return;
  self->is_previewing = true;
  Preview preview = {ms_document_copy(self->draft), chosen_format(self), self->file};
  g_autoptr(GTask) task = g_task_new(self, NULL, on_previewed, NULL);
  g_task_set_task_data(task, g_memdup2(&preview, sizeof preview), g_free);
  g_task_run_in_thread(task, make_preview);
}

static void mark(GtkWidget *widget, bool is_wrong) {
  (is_wrong ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, "error");
}

static bool has_problem(const MsPresetsWindow *self, MsRow file, const char *column) {
  return ms_cell_problem(column_of(self, column), file) != MS_PROBLEM_NONE;
}

/* After any edit, or when another file is shown. */
static void review(MsPresetsWindow *self) {
  bool is_sound = true;
  for (guint i = 0; i < self->files->len; i++) {
    MsRow file = g_array_index(self->files, MsRow, i);
    GtkWidget *label =
        gtk_list_box_row_get_child(gtk_list_box_get_row_at_index(self->file_list, (int)i));
    bool is_wrong = false;
    for (const char *const *column = (const char *[]){"name", "table", "columns", "where", NULL};
         *column; column++)
      is_wrong |= has_problem(self, file, *column);
    gtk_label_set_text(GTK_LABEL(label), cell_of(self, file, "name"));
    mark(label, is_wrong);
    is_sound &= !is_wrong;
  }
  if (self->file != MS_NO_ROW) {
    mark(self->name_entry, has_problem(self, self->file, "name"));
    mark(self->where_entry, has_problem(self, self->file, "where"));
  }
  gtk_widget_set_sensitive(self->export_button, is_sound);
  update_preview(self);
}

static void show_left_out(MsPresetsWindow *self, const MsTable *table) {
  g_autoptr(GArray) unused = table ? ms_table_dup_unused_rows(table) : NULL;
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; unused && i < unused->len; i++)
    g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                           ms_row_name(table, g_array_index(unused, MsRow, i)));
  g_autofree char *text = g_strdup_printf(_("Left out until changed or used: %s"), names->str);
  gtk_label_set_text(self->left_out, text);
  gtk_widget_set_visible(GTK_WIDGET(self->left_out), names->len > 0);
}

static void show_file(MsPresetsWindow *self) {
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->file_list);
  if (!row || self->is_filling)
    return;
  self->file = g_array_index(self->files, MsRow, gtk_list_box_row_get_index(row));
  const MsTable *table = ms_preset_table(self->draft, self->file);
  guint place = 0;
  self->is_filling = true;
  gtk_editable_set_text(GTK_EDITABLE(self->name_entry), cell_of(self, self->file, "name"));
  gtk_editable_set_text(GTK_EDITABLE(self->where_entry), cell_of(self, self->file, "where"));
  gtk_drop_down_set_selected(self->table_choice, g_ptr_array_find(self->tables, table, &place)
                                                     ? place
                                                     : GTK_INVALID_LIST_POSITION);
  show_left_out(self, table);
  ms_column_list_show(self->columns, table, ms_preset_cell(self->draft, self->file, "columns"));
  self->is_filling = false;
  review(self);
}

/* The last of the drop-down is the whole project. */
static void list_presets(MsPresetsWindow *self, const char *preset) {
  g_auto(GStrv) names = ms_document_dup_presets(self->draft);
  g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)names);
  guint place = 0;
  while (names[place] && !(preset && ms_name_equal(names[place], preset)))
    place++;
  gtk_string_list_append(list, _("Everything"));
  bool was_filling = self->is_filling;
  self->is_filling = true;
  gtk_drop_down_set_model(self->preset_choice, G_LIST_MODEL(list));
  gtk_drop_down_set_selected(self->preset_choice, names[place] ? place : 0);
  self->is_filling = was_filling;
}

/* Shows the preset of the drop-down, on `file` if it has that. */
static void show_preset(MsPresetsWindow *self, MsRow file) {
  g_auto(GStrv) names = ms_document_dup_presets(self->draft);
  const char *preset =
      names[MIN(gtk_drop_down_get_selected(self->preset_choice), g_strv_length(names))];
  self->is_filling = true;
  g_array_unref(self->files);
  self->files =
      preset ? ms_preset_dup_files(self->draft, preset) : g_array_new(FALSE, FALSE, sizeof(MsRow));
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->file_list, 0));)
    gtk_list_box_remove(self->file_list, GTK_WIDGET(row));
  int place = 0;
  for (guint i = 0; i < self->files->len; i++) {
    place = g_array_index(self->files, MsRow, i) == file ? (int)i : place;
    gtk_list_box_append(self->file_list, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize",
                                                      PANGO_ELLIPSIZE_END, NULL));
  }
  gtk_list_box_select_row(self->file_list, gtk_list_box_get_row_at_index(self->file_list, place));
  gtk_editable_set_text(GTK_EDITABLE(self->preset_entry), preset ? preset : "");
  mark(self->preset_entry, false);
  gtk_stack_set_visible_child_name(GTK_STACK(self->pages), preset ? "preset" : "everything");
  self->file = MS_NO_ROW;
  self->is_filling = false;
  if (preset)
    show_file(self);
  else
    review(self);
}

static void on_preset_chosen(MsPresetsWindow *self) {
  if (!self->is_filling)
    show_preset(self, MS_NO_ROW);
}

static void set_cell(MsPresetsWindow *self, const char *column, const char *text) {
  if (self->is_filling || self->file == MS_NO_ROW)
    return;
  MsEdit *edit = ms_edit_begin(self->draft, "");
  ms_edit_set(edit, column_of(self, column), self->file, text);
  ms_workspace_commit(self->workspace, edit);
  review(self);
}

static void on_name_typed(MsPresetsWindow *self, GtkEditable *entry) {
  set_cell(self, "name", gtk_editable_get_text(entry));
}

static void on_where_typed(MsPresetsWindow *self, GtkEditable *entry) {
  set_cell(self, "where", gtk_editable_get_text(entry));
}

static void on_columns_edited(MsPresetsWindow *self, const char *text) {
  set_cell(self, "columns", text);
}

/* Another table has other columns, and a file that was named after its table follows. */
static void on_table_chosen(MsPresetsWindow *self) {
  guint place = gtk_drop_down_get_selected(self->table_choice);
  if (self->is_filling || place >= self->tables->len)
    return;
  const MsTable *table = self->tables->pdata[place];
  g_autofree char *columns = ms_table_dup_used_columns(table);
  if (ms_name_equal(cell_of(self, self->file, "name"), cell_of(self, self->file, "table")))
    set_cell(self, "name", ms_table_name(table));
  set_cell(self, "table", ms_table_name(table));
  set_cell(self, "columns", columns);
  set_cell(self, "where", NULL);
  show_file(self);
}

/* A name that is blank or another preset's is not taken over. */
static void on_preset_typed(MsPresetsWindow *self, GtkEditable *entry) {
  if (self->is_filling)
    return;
  g_autofree char *name = ms_name_dup_clean(gtk_editable_get_text(entry));
  bool is_usable = ms_preset_name_is_free(self->draft, name) ||
                   ms_name_equal(name, cell_of(self, self->file, "preset"));
  mark(self->preset_entry, !is_usable);
  if (!is_usable)
    return;
  MsEdit *edit = ms_edit_begin(self->draft, "");
  for (guint i = 0; i < self->files->len; i++)
    ms_edit_set(edit, column_of(self, "preset"), g_array_index(self->files, MsRow, i), name);
  ms_workspace_commit(self->workspace, edit);
  list_presets(self, name);
}

static void add_used_preset(MsPresetsWindow *self, const char *name) {
  MsEdit *edit = ms_edit_begin(self->draft, "");
  ms_edit_add_used_preset(edit, name);
  ms_workspace_commit(self->workspace, edit);
  list_presets(self, name);
}

static void on_new_preset(MsPresetsWindow *self) {
  g_autofree char *name = ms_preset_dup_free_name(self->draft);
  add_used_preset(self, name);
  show_preset(self, MS_NO_ROW);
  gtk_widget_grab_focus(self->preset_entry);
}

/* It starts on the first table with rows that the preset lacks. */
static void on_add_file(MsPresetsWindow *self) {
  const MsTable *table = self->tables->pdata[0];
  for (guint t = self->tables->len; t-- > 0;) {
    bool is_wanted = ms_table_n_stored_rows(self->tables->pdata[t]) > 0;
    for (guint i = 0; i < self->files->len; i++)
      is_wanted &= ms_preset_table(self->draft, g_array_index(self->files, MsRow, i)) !=
                   self->tables->pdata[t];
    table = is_wanted ? self->tables->pdata[t] : table;
  }
  g_autofree char *columns = ms_table_dup_used_columns(table);
  MsEdit *edit = ms_edit_begin(self->draft, "");
  MsRow file = ms_edit_add_preset_file(edit, cell_of(self, self->file, "preset"),
                                       ms_table_name(table), table, columns);
  ms_workspace_commit(self->workspace, edit);
  show_preset(self, file);
  gtk_widget_grab_focus(self->name_entry);
}

static void on_remove_file(MsPresetsWindow *self) {
  const char *preset = cell_of(self, self->file, "preset");
  guint place = (guint)gtk_list_box_row_get_index(gtk_list_box_get_selected_row(self->file_list));
  MsRow next = g_array_index(self->files, MsRow,
                             place + 1 < self->files->len ? place + 1 : MAX(place, 1) - 1);
  MsEdit *edit = ms_edit_begin(self->draft, "");
  ms_edit_delete_rows(edit, exports_of(self->draft), &self->file, 1);
  ms_workspace_commit(self->workspace, edit);
  list_presets(self, preset);
  show_preset(self, next);
}

static void keep_edits(MsPresetsWindow *self) {
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Edit Presets"));
  ms_edit_take_presets(edit, self->draft);
  ms_workspace_commit(self->workspace, edit);
  self->offered = ms_document_revision(self->draft);
}

static void on_export(MsPresetsWindow *self) {
  g_autoptr(GtkWindow) parent = g_object_ref(gtk_window_get_transient_for(GTK_WINDOW(self)));
  g_autofree char *preset = g_strdup(cell_of(self, self->file, "preset"));
  const char *format = chosen_format(self)->name;
  /* An offer that is taken as it is stays out of the project, and so goes on following it. */
  if (*preset && ms_document_revision(self->draft) != self->offered)
    keep_edits(self);
  gtk_window_close(GTK_WINDOW(self));
  gtk_widget_activate_action(GTK_WIDGET(parent), "win.export-preset", "(ss)", format, preset);
}

static gboolean ms_presets_window_close_request(GtkWindow *window) {
  MsPresetsWindow *self = MS_PRESETS_WINDOW(window);
  if (ms_document_revision(self->draft) != self->offered)
    keep_edits(self);
  self->is_filling = true; /* its widgets still signal as they go */
  return GTK_WINDOW_CLASS(ms_presets_window_parent_class)->close_request(window);
}

static void ms_presets_window_finalize(GObject *object) {
  MsPresetsWindow *self = MS_PRESETS_WINDOW(object);
  g_ptr_array_unref(self->formats);
  g_ptr_array_unref(self->tables);
  g_array_unref(self->files);
  g_clear_object(&self->draft);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(ms_presets_window_parent_class)->finalize(object);
}

static void ms_presets_window_class_init(MsPresetsWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_presets_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ms_presets_window_close_request;
  g_type_ensure(MS_TYPE_COLUMN_LIST);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/export/presets-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, preset_choice);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, format_choice);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, table_choice);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, file_list);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, export_button);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, preset_entry);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, name_entry);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, where_entry);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, problem);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, left_out);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, preview);
  gtk_widget_class_bind_template_child(widget_class, MsPresetsWindow, columns);
  gtk_widget_class_bind_template_callback(widget_class, on_preset_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_new_preset);
  gtk_widget_class_bind_template_callback(widget_class, on_preset_typed);
  gtk_widget_class_bind_template_callback(widget_class, show_file);
  gtk_widget_class_bind_template_callback(widget_class, on_add_file);
  gtk_widget_class_bind_template_callback(widget_class, on_remove_file);
  gtk_widget_class_bind_template_callback(widget_class, on_name_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_table_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_where_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_columns_edited);
  gtk_widget_class_bind_template_callback(widget_class, update_preview);
  gtk_widget_class_bind_template_callback(widget_class, on_export);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ms_presets_window_init(MsPresetsWindow *self) {
  self->formats = g_ptr_array_new();
  self->tables = g_ptr_array_new();
  self->files = g_array_new(FALSE, FALSE, sizeof(MsRow));
  self->file = MS_NO_ROW;
  self->is_filling = true;
  gtk_widget_init_template(GTK_WIDGET(self));
  ms_choice_make_searchable(self->table_choice);
  ms_choice_make_searchable(self->preset_choice);
}

static void fill_choices(MsPresetsWindow *self, const MsExportFormat *format) {
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  for (const MsExportFormat *const *each = ms_export_formats(); *each; each++)
    if (!(*each)->is_primary) {
      g_ptr_array_add(self->formats, (gpointer)*each);
      gtk_string_list_append(titles, _((*each)->title));
    }
  guint place = 0;
  if (!g_ptr_array_find(self->formats, format, &place))
    g_ptr_array_find(self->formats, &ms_export_json, &place);
  gtk_drop_down_set_model(self->format_choice, G_LIST_MODEL(titles));
  gtk_drop_down_set_selected(self->format_choice, place);
  for (guint i = 0; i < ms_document_n_tables(self->draft); i++) {
    MsTable *table = ms_document_table(self->draft, i);
    if (i != MS_TABLE_EXPORTS && !ms_table_is_hidden(table)) {
      g_ptr_array_add(self->tables, table);
      gtk_string_list_append(names, ms_table_name(table));
    }
  }
  gtk_drop_down_set_model(self->table_choice, G_LIST_MODEL(names));
}

void ms_presets_window_present(GtkWindow *parent, MsWorkspace *workspace,
                               const MsExportFormat *format, const char *preset) {
  ms_workspace_finish_typing(workspace);
  MsPresetsWindow *self = g_object_new(MS_TYPE_PRESETS_WINDOW, "transient-for", parent, NULL);
  ms_dialog_grow_with(GTK_WINDOW(self), GTK_WIDGET(parent));
  self->workspace = g_object_ref(workspace);
  self->draft = ms_document_copy(ms_workspace_document(workspace));
  fill_choices(self, format);
  if (ms_table_n_rows(exports_of(self->draft)) == 0)
    add_used_preset(self, MS_PRESET_USED);
  self->offered = ms_document_revision(self->draft);
  list_presets(self, preset);
  gtk_window_present(GTK_WINDOW(self));
  show_preset(self, MS_NO_ROW);
  gtk_widget_grab_focus(self->export_button);
}
