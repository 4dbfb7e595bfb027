#include "ui/dialogs/column-dialog.h"
#include "ui/widgets/titles.h"

#include "sheet/column-change.h"
#include "ui/dialogs/delete-column-dialog.h"
#include "ui/dialogs/use-builtin-dialog.h"
#include "ui/widgets/panel.h"

#include <glib/gi18n.h>

static const struct {
  const char *title, *example;
} types[] = {
    [MS_TYPE_INT] = {N_("Whole Number"), N_("Such as 125")},
    [MS_TYPE_NUMBER] = {N_("Number"), N_("Such as 2.5")},
    [MS_TYPE_BOOL] = {N_("Check Box"), N_("True or false")},
    [MS_TYPE_TEXT] = {N_("Text"), N_("Anything at all")},
    [MS_TYPE_CHOICE] = {N_("Choice"), N_("One of the words that you list")},
    [MS_TYPE_REF] = {N_("Reference"), N_("The name of a row of a table")},
    [MS_TYPE_LIST] = {N_("List"), N_("Such as a; b")},
    [MS_TYPE_COLOR] = {N_("Colour"), N_("Such as #ff8000 or orange")},
    [MS_TYPE_ROLL] = {N_("Roll"), N_("Such as 3..7 or 2d6+1")},
    [MS_TYPE_BAND] = {N_("Range"), N_("Such as 85..100")},
};

#define MS_TYPE_COLUMN_DIALOG (ms_column_dialog_get_type())
G_DECLARE_FINAL_TYPE(MsColumnDialog, ms_column_dialog, MS, COLUMN_DIALOG, MsEntryDialog)

struct _MsColumnDialog {
  MsEntryDialog parent_instance;
  MsTable *table;
  MsColumn *column; /* NULL for a new one */
  GtkEditable *name, *choices, *default_text, *min, *max;
  AdwComboRow *type;
  AdwComboRow *ref_target;  /* each table with names */
  AdwComboRow *list_target; /* free words, then the same */
  MsTable *other_units;     /* players for a new column of breeds, and the reverse; else NULL */
  GtkSwitch *to_both;
  GPtrArray *targets; /* the names of those tables */
};

G_DEFINE_FINAL_TYPE(MsColumnDialog, ms_column_dialog, MS_TYPE_ENTRY_DIALOG)

/* NULL if the entry is blank, or means nothing for the type chosen. */
static const char *read_entry(GtkEditable *entry) {
  const char *text = gtk_editable_get_text(entry);
  return *text && gtk_widget_get_visible(GTK_WIDGET(entry)) ? text : NULL;
}

static MsColumnSpec read_spec(MsColumnDialog *self) {
  MsColumnSpec spec = {
      .name = gtk_editable_get_text(self->name),
      .type = adw_combo_row_get_selected(self->type),
      .default_text = read_entry(self->default_text),
      .min = read_entry(self->min),
      .max = read_entry(self->max),
      .of = read_entry(self->choices),
  };
  guint list_target = adw_combo_row_get_selected(self->list_target);
  if (spec.type == MS_TYPE_REF)
    spec.of = self->targets->pdata[adw_combo_row_get_selected(self->ref_target)];
  else if (spec.type == MS_TYPE_LIST && list_target > 0)
    spec.of = self->targets->pdata[list_target - 1];
  return spec;
}

static bool adds_to_both(MsColumnDialog *self) {
  return self->other_units && gtk_switch_get_active(self->to_both);
}

static char *ms_column_dialog_check(MsEntryDialog *dialog, GError **error) {
  MsColumnDialog *self = MS_COLUMN_DIALOG(dialog);
  MsColumnSpec spec = read_spec(self);
  guint count = 0;
  if (!ms_column_try_define(self->table, self->column, &spec, &count, error))
    return NULL;
  guint other_count = 0;
  if (adds_to_both(self) &&
      !ms_column_try_define(self->other_units, NULL, &spec, &other_count, error)) {
    g_prefix_error(error, "%s: ", ms_table_title(self->other_units));
    return NULL;
  }
  count += other_count;
  if (count > 0)
    return g_strdup_printf(
        ngettext("%u cell does not fit. It is kept as typed, and marked as a problem.",
                 "%u cells do not fit. They are kept as typed, and marked as problems.", count),
        count);
  return g_strdup(
      spec.type == MS_TYPE_TEXT
          ? _("Blank cells take the default.")
          : _("Blank cells take the default, which may be a formula such as =level*2."));
}

static void ms_column_dialog_accept(MsEntryDialog *dialog, MsWorkspace *workspace) {
  MsColumnDialog *self = MS_COLUMN_DIALOG(dialog);
  MsColumnSpec spec = read_spec(self);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(workspace),
                               self->column ? _("Edit Column") : _("Add Column"));
  MsColumn *column = ms_edit_define_column(edit, self->table, self->column, &spec);
  ms_workspace_keep_column_type(workspace, column);
  if (adds_to_both(self))
    ms_edit_define_column(edit, self->other_units, NULL, &spec);
  if (ms_workspace_commit(workspace, edit) && !self->column)
    ms_workspace_go_to(workspace, (MsPlace){self->table, column, MS_NO_ROW});
}

static void on_type_changed(MsColumnDialog *self) {
  MsType type = adw_combo_row_get_selected(self->type);
  bool bounded = ms_type_is_numeric(type) || type == MS_TYPE_ROLL || type == MS_TYPE_BAND;
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->type), _(types[type].example));
  gtk_widget_set_visible(GTK_WIDGET(self->ref_target), type == MS_TYPE_REF);
  gtk_widget_set_visible(GTK_WIDGET(self->list_target), type == MS_TYPE_LIST);
  gtk_widget_set_visible(GTK_WIDGET(self->choices), type == MS_TYPE_CHOICE);
  gtk_widget_set_visible(GTK_WIDGET(self->min), bounded);
  gtk_widget_set_visible(GTK_WIDGET(self->max), bounded);
}

static AdwComboRow *add_combo(MsColumnDialog *self, const char *title, GtkStringList *items,
                              guint selected) {
  AdwComboRow *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", title, "model", items, NULL);
  adw_combo_row_set_selected(row, selected);
  g_signal_connect_swapped(row, "notify::selected", G_CALLBACK(ms_entry_dialog_changed), self);
  ms_entry_dialog_add_row(MS_ENTRY_DIALOG(self), GTK_WIDGET(row));
  return row;
}

static void add_targets(MsColumnDialog *self, const MsColumnSpec *spec) {
  MsDocument *document = ms_table_document(self->table);
  const MsTable *current =
      spec->of && spec->type != MS_TYPE_CHOICE ? ms_document_find_table(document, spec->of) : NULL;
  g_autoptr(GtkStringList) for_ref = gtk_string_list_new(NULL);
  g_autoptr(GtkStringList) for_list = gtk_string_list_new((const char *[]){_("Any Words"), NULL});
  guint selected = 0;
  for (guint i = 0; i < ms_document_n_tables(document); i++) {
    const MsTable *table = ms_document_table(document, i);
    if (!ms_table_role_column(table, MS_ROLE_NAME) || ms_table_is_hidden(table))
      continue;
    if (table == current)
      selected = self->targets->len;
    g_ptr_array_add(self->targets, g_strdup(ms_table_name(table)));
    gtk_string_list_append(for_ref, ms_table_title(table));
    gtk_string_list_append(for_list, ms_table_title(table));
  }
  self->ref_target = add_combo(self, _("Table"), for_ref, selected);
  self->list_target = add_combo(self, _("Items From"), for_list, current ? selected + 1 : 0);
}

static MsEntryDialog *new_dialog(MsTable *table, MsColumn *column, const MsColumnSpec *spec) {
  MsColumnDialog *self = g_object_new(MS_TYPE_COLUMN_DIALOG, NULL);
  MsEntryDialog *dialog = MS_ENTRY_DIALOG(self);
  self->table = table;
  self->column = column;
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
  for (guint i = 0; i < G_N_ELEMENTS(types); i++)
    gtk_string_list_append(titles, _(types[i].title));

  self->name = ms_entry_dialog_add_entry(dialog, _("Name"), spec->name);
  self->type = add_combo(self, _("Type"), titles, spec->type);
  add_targets(self, spec);
  self->choices = ms_entry_dialog_add_entry(dialog, _("Choices, as in “small; medium; large”"),
                                            spec->type == MS_TYPE_CHOICE ? spec->of : NULL);
  self->default_text = ms_entry_dialog_add_entry(dialog, _("Default"), spec->default_text);
  self->min = ms_entry_dialog_add_entry(dialog, _("Minimum"), spec->min);
  self->max = ms_entry_dialog_add_entry(dialog, _("Maximum"), spec->max);
  g_signal_connect_swapped(self->type, "notify::selected", G_CALLBACK(on_type_changed), self);
  on_type_changed(self);
  return dialog;
}

static void offer_to_both(MsColumnDialog *self) {
  MsTableKind kind = ms_table_kind(self->table);
  if (kind != MS_TABLE_BREEDS && kind != MS_TABLE_PLAYERS)
    return;
  self->other_units = ms_document_table(
      ms_table_document(self->table), kind == MS_TABLE_BREEDS ? MS_TABLE_PLAYERS : MS_TABLE_BREEDS);
  self->to_both = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect_swapped(self->to_both, "notify::active", G_CALLBACK(ms_entry_dialog_changed),
                           self);
  AdwActionRow *row = g_object_new(
      ADW_TYPE_ACTION_ROW, "title",
      kind == MS_TABLE_BREEDS ? _("Add to _Players Too") : _("Add to _Breeds Too"), "use-underline",
      TRUE, "subtitle", _("A rule that reads a column needs it on both sides."),
      "activatable-widget", self->to_both, NULL);
  adw_action_row_add_suffix(row, GTK_WIDGET(self->to_both));
  ms_entry_dialog_add_row(MS_ENTRY_DIALOG(self), GTK_WIDGET(row));
}

static void ms_column_dialog_finalize(GObject *object) {
  g_ptr_array_unref(MS_COLUMN_DIALOG(object)->targets);
  G_OBJECT_CLASS(ms_column_dialog_parent_class)->finalize(object);
}

static void ms_column_dialog_class_init(MsColumnDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_column_dialog_finalize;
  MS_ENTRY_DIALOG_CLASS(class)->check = ms_column_dialog_check;
  MS_ENTRY_DIALOG_CLASS(class)->accept = ms_column_dialog_accept;
}

static void ms_column_dialog_init(MsColumnDialog *self) {
  self->targets = g_ptr_array_new_with_free_func(g_free);
}

void ms_column_dialog_add(GtkWidget *owner, MsWorkspace *workspace, MsTable *table) {
  MsEntryDialog *dialog = new_dialog(table, NULL, &(MsColumnSpec){.type = MS_TYPE_NUMBER});
  offer_to_both(MS_COLUMN_DIALOG(dialog));
  ms_entry_dialog_present(dialog, owner, workspace, _("New Column"), _("_Add"));
}

void ms_column_dialog_edit(GtkWidget *owner, MsWorkspace *workspace, MsColumn *column) {
  MsEntryDialog *dialog = new_dialog(ms_column_table(column), column, ms_column_spec(column));
  ms_use_builtin_add_row(dialog, owner, (MsPlace){ms_column_table(column), column, MS_NO_ROW});
  ms_entry_dialog_present(dialog, owner, workspace, _("Edit Column"), _("_Apply"));
}

void ms_column_dialog_delete(GtkWidget *owner, MsWorkspace *workspace, MsColumn *column) {
  ms_workspace_finish_typing(workspace);
  guint count = ms_column_n_filled(column);
  g_autofree char *heading = g_strdup_printf(_("Delete the Column “%s”?"), ms_column_name(column));
  g_autofree char *loss = g_strdup_printf(
      ngettext("%u filled cell goes with it.", "%u filled cells go with it.", count), count);
  MsPlace place = {ms_column_table(column), column, MS_NO_ROW};
  ms_deletion_confirm(owner, workspace, place, heading, count ? loss : NULL);
}
