#include "ui/dialogs/mechanic-dialog.h"

#include "model/game.h"
#include "recipes/mechanic.h"
#include "ui/widgets/name-drop-down.h"

#include <adwaita.h>
#include <glib/gi18n.h>

enum { TYPING_PAUSE_MS = 100 };

#define MS_TYPE_MECHANIC_DIALOG (ms_mechanic_dialog_get_type())
G_DECLARE_FINAL_TYPE(MsMechanicDialog, ms_mechanic_dialog, MS, MECHANIC_DIALOG, AdwWindow)

struct _MsMechanicDialog {
  AdwWindow parent_instance;
  GtkWidget *accept_button, *search, *heading, *preview;
  GtkScrolledWindow *scroller;
  GtkListBox *list, *parameters;
  MsWorkspace *workspace; /* NULL once the dialog is closing */
  MsPlace owner;
  GPtrArray *recipes;     /* those on offer, one for each row of the list */
  const MsRecipe *recipe; /* NULL when the search finds none */
  GPtrArray *inputs;      /* each parameter's entry or drop-down; NULL where it is not asked for */
  guint timer;
};

G_DEFINE_FINAL_TYPE(MsMechanicDialog, ms_mechanic_dialog, ADW_TYPE_WINDOW)

static const char *read_input(GtkWidget *input) {
  if (!input || GTK_IS_EDITABLE(input))
    return input ? gtk_editable_get_text(GTK_EDITABLE(input)) : NULL;
  GtkStringObject *chosen = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(input));
  return chosen ? gtk_string_object_get_string(chosen) : "";
}

static const char **dup_values(MsMechanicDialog *self) {
  const char **values = g_new0(const char *, self->inputs->len + 1);
  for (guint i = 0; i < self->inputs->len; i++)
    values[i] = read_input(self->inputs->pdata[i]);
  return values;
}

/* Another program may have changed the project meanwhile. */
static bool show_preview(MsMechanicDialog *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  g_autofree const char **values = dup_values(self);
  g_autoptr(GError) error = NULL;
  g_autofree char *text =
      self->recipe && ms_row_exists(self->owner.table, self->owner.row)
          ? ms_mechanic_dup_preview(&(MsMechanic){self->recipe, self->owner, values}, &error)
          : NULL;
  gtk_label_set_label(GTK_LABEL(self->preview), error ? error->message : text ? text : "");
  gtk_widget_set_css_classes(self->preview, (const char *[]){error ? "error" : NULL, NULL});
  gtk_widget_set_sensitive(self->accept_button, text != NULL);
  return text != NULL;
}

static gboolean on_pause(gpointer self) {
  show_preview(self);
  return G_SOURCE_REMOVE;
}

static void on_changed(MsMechanicDialog *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  if (self->workspace)
    self->timer = g_timeout_add(TYPING_PAUSE_MS, on_pause, self);
}

static void on_accept(MsMechanicDialog *self) {
  if (!show_preview(self))
    return;
  g_autofree const char **values = dup_values(self);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Add Mechanic"));
  g_free(ms_edit_add_mechanic(edit, &(MsMechanic){self->recipe, self->owner, values}));
  g_autofree char *label = ms_row_dup_label(self->owner.table, self->owner.row);
  if (ms_workspace_commit(self->workspace, edit))
    /* Translators: a row, and a mechanic such as "Poison". */
    ms_workspace_tell(self->workspace, _("Added to “%s”: %s"), label, self->recipe->title);
  gtk_window_destroy(GTK_WINDOW(self));
}

static GtkWidget *add_entry(MsMechanicDialog *self, const char *label, const char *text) {
  GtkWidget *row = g_object_new(ADW_TYPE_ENTRY_ROW, "title", label, "text", text, NULL);
  g_signal_connect_swapped(row, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_swapped(row, "entry-activated", G_CALLBACK(on_accept), self);
  gtk_list_box_append(self->parameters, row);
  return row;
}

static GtkWidget *add_choice(MsMechanicDialog *self, const char *label, const MsTable *table,
                             const char *chosen) {
  g_autoptr(GArray) rows = ms_table_dup_concrete_rows(table);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < rows->len; i++)
    if (ms_row_name(table, g_array_index(rows, MsRow, i)))
      g_ptr_array_add(names, (char *)ms_row_name(table, g_array_index(rows, MsRow, i)));
  GtkWidget *choice = gtk_drop_down_new_from_strings((const char *const *)names->pdata);
  ms_choice_make_searchable(GTK_DROP_DOWN(choice));
  guint index = 0;
  if (g_ptr_array_find_with_equal_func(names, chosen, g_str_equal, &index))
    gtk_drop_down_set_selected(GTK_DROP_DOWN(choice), index);
  g_object_set(choice, "valign", GTK_ALIGN_CENTER, "width-request", 200, NULL);
  g_signal_connect_swapped(choice, "notify::selected", G_CALLBACK(on_changed), self);
  AdwActionRow *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "title", label, "activatable-widget", choice, NULL);
  adw_action_row_add_suffix(row, choice);
  gtk_list_box_append(self->parameters, GTK_WIDGET(row));
  return choice;
}

static GtkWidget *add_input(MsMechanicDialog *self, const MsParameter *parameter) {
  MsDocument *document = ms_workspace_document(self->workspace);
  if (!ms_document_timing_uses(document, parameter->timings))
    return NULL;
  g_autofree char *label =
      ms_parameter_dup_label(parameter, ms_document_timing_uses(document, MS_IN_REAL_TIME));
  const char *text = ms_parameter_default(self->recipe, parameter, self->owner);
  const MsTable *table = ms_parameter_table(parameter, document);
  return table ? add_choice(self, label, table, text) : add_entry(self, label, text);
}

static void on_row_selected(MsMechanicDialog *self, GtkListBoxRow *row) {
  const MsRecipe *recipe = row ? self->recipes->pdata[gtk_list_box_row_get_index(row)] : NULL;
  if (!self->workspace || recipe == self->recipe)
    return;
  self->recipe = recipe;
  g_ptr_array_set_size(self->inputs, 0);
  for (GtkListBoxRow *old; (old = gtk_list_box_get_row_at_index(self->parameters, 0));)
    gtk_list_box_remove(self->parameters, GTK_WIDGET(old));
  for (guint i = 0; recipe && i < recipe->parameters->len; i++)
    g_ptr_array_add(self->inputs,
                    add_input(self, &g_array_index(recipe->parameters, MsParameter, i)));
  gtk_widget_set_visible(GTK_WIDGET(self->parameters), recipe != NULL);
  gtk_label_set_label(GTK_LABEL(self->heading), recipe ? recipe->title : _("No Mechanic Found"));
  on_changed(self);
}

static void on_search_changed(MsMechanicDialog *self) {
  const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search));
  MsRecipeMatch best = MS_RECIPE_UNLIKE;
  GtkListBoxRow *chosen = NULL;
  for (guint i = 0; self->workspace && i < self->recipes->len; i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, (int)i);
    MsRecipeMatch match = ms_recipe_match(self->recipes->pdata[i], query);
    gtk_widget_set_visible(GTK_WIDGET(row), match != MS_RECIPE_UNLIKE);
    chosen = match > best ? row : chosen;
    best = MAX(best, match);
  }
  gtk_list_box_select_row(self->list, chosen);
  on_row_selected(self, chosen);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

/* The arrows go through the list while the search keeps the keyboard. */
static gboolean on_search_key(MsMechanicDialog *self, guint key) {
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (!row || (key != GDK_KEY_Down && key != GDK_KEY_Up))
    return FALSE;
  do
    row = gtk_list_box_get_row_at_index(self->list, gtk_list_box_row_get_index(row) +
                                                        (key == GDK_KEY_Down ? 1 : -1));
  while (row && !gtk_widget_get_visible(GTK_WIDGET(row)));
  graphene_rect_t bounds;
  if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds)) {
    gtk_list_box_select_row(self->list, row);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                              bounds.origin.y + bounds.size.height);
  }
  return TRUE;
}

/* The next Enter is to add the mechanic, whereas it would open a drop-down. */
static void focus_parameters(MsMechanicDialog *self) {
  for (guint i = 0; i < self->inputs->len; i++)
    if (GTK_IS_EDITABLE(self->inputs->pdata[i]) && gtk_widget_grab_focus(self->inputs->pdata[i]))
      return;
  gtk_widget_grab_focus(self->accept_button);
}

static void add_recipe_row(MsMechanicDialog *self, const MsRecipe *recipe) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top",
                                6, "margin-bottom", 6, NULL);
  gtk_box_append(GTK_BOX(box),
                 g_object_new(GTK_TYPE_LABEL, "label", recipe->title, "xalign", 0.0, NULL));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", recipe->about, "xalign", 0.0,
                                            "wrap", TRUE, "max-width-chars", 1, "css-classes",
                                            (const char *[]){"dim-label", "caption", NULL}, NULL));
  gtk_list_box_append(self->list, box);
}

static void ms_mechanic_dialog_unrealize(GtkWidget *widget) {
  MsMechanicDialog *self = MS_MECHANIC_DIALOG(widget);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_object(&self->workspace);
  GTK_WIDGET_CLASS(ms_mechanic_dialog_parent_class)->unrealize(widget);
}

static void ms_mechanic_dialog_finalize(GObject *object) {
  g_ptr_array_unref(MS_MECHANIC_DIALOG(object)->recipes);
  g_ptr_array_unref(MS_MECHANIC_DIALOG(object)->inputs);
  G_OBJECT_CLASS(ms_mechanic_dialog_parent_class)->finalize(object);
}

static void ms_mechanic_dialog_class_init(MsMechanicDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_mechanic_dialog_finalize;
  widget_class->unrealize = ms_mechanic_dialog_unrealize;
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/dialogs/mechanic-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, MsMechanicDialog, accept_button);
  gtk_widget_class_bind_template_child(widget_class, MsMechanicDialog, search);
  gtk_widget_class_bind_template_child(widget_class, MsMechanicDialog, scroller);
  gtk_widget_class_bind_template_child(widget_class, MsMechanicDialog, list);
  gtk_widget_class_bind_template_child(widget_class, MsMechanicDialog, heading);
  gtk_widget_class_bind_template_child(widget_class, MsMechanicDialog, parameters);
  gtk_widget_class_bind_template_child(widget_class, MsMechanicDialog, preview);
  gtk_widget_class_bind_template_callback(widget_class, on_accept);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_key);
  gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback(widget_class, focus_parameters);
  gtk_widget_class_bind_template_callback(widget_class, gtk_window_close);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ms_mechanic_dialog_init(MsMechanicDialog *self) {
  self->inputs = g_ptr_array_new();
  self->recipes = ms_recipes_load(NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}

void ms_mechanic_dialog_present(GtkWidget *owner, MsWorkspace *workspace) {
  MsPlace row = ms_view_mechanic_owner(ms_workspace_view(workspace));
  if (!row.table) {
    ms_workspace_tell(workspace, "%s",
                      _("Select the breed, player, skill, passive or status that gets it"));
    return;
  }
  g_autofree char *label = ms_row_dup_label(row.table, row.row);
  g_autofree char *title = g_strdup_printf(_("Add Mechanic to “%s”"), label);
  MsMechanicDialog *self = g_object_new(MS_TYPE_MECHANIC_DIALOG, "title", title, "transient-for",
                                        gtk_widget_get_root(owner), NULL);
  self->workspace = g_object_ref(workspace);
  self->owner = row;
  for (guint i = 0; i < self->recipes->len;)
    if (ms_recipe_suits(self->recipes->pdata[i], row.table))
      add_recipe_row(self, self->recipes->pdata[i++]);
    else
      g_ptr_array_remove_index(self->recipes, i);
  g_signal_connect_object(owner, "unrealize", G_CALLBACK(gtk_window_destroy), self,
                          G_CONNECT_SWAPPED);
  on_search_changed(self);
  show_preview(self);
  gtk_widget_grab_focus(self->search);
  gtk_window_present(GTK_WINDOW(self));
}
