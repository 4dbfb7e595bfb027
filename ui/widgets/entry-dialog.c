#include "ui/widgets/entry-dialog.h"

enum { TYPING_PAUSE_MS = 200 };

typedef struct {
  GtkWidget *accept_button, *rows, *status;
  GtkWidget *first_entry;
  MsWorkspace *workspace;
  guint timer;
} MsEntryDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(MsEntryDialog, ms_entry_dialog, ADW_TYPE_WINDOW)

static bool check(MsEntryDialog *self) {
  MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(self);
  g_clear_handle_id(&priv->timer, g_source_remove);
  g_autoptr(GError) error = NULL;
  g_autofree char *note = MS_ENTRY_DIALOG_GET_CLASS(self)->check(self, &error);
  /* A name that is yet to be typed is no mistake. */
  bool begun = *gtk_editable_get_text(GTK_EDITABLE(priv->first_entry));
  bool complains = error && begun;
  gtk_label_set_label(GTK_LABEL(priv->status), complains ? error->message : note ? note : "");
  gtk_widget_set_css_classes(priv->status,
                             (const char *[]){complains ? "error" : "dim-label", NULL});
  gtk_widget_set_sensitive(priv->accept_button, !error);
  return !error;
}

static gboolean on_pause(gpointer self) {
  check(self);
  return G_SOURCE_REMOVE;
}

void ms_entry_dialog_changed(MsEntryDialog *self) {
  MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(self);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  g_clear_handle_id(&priv->timer, g_source_remove);
  priv->timer = g_timeout_add(TYPING_PAUSE_MS, on_pause, self);
}

static void on_accept(MsEntryDialog *self) {
  MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(self);
  /* Losing the focus makes an input method commit the syllable that it is composing. */
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  if (!check(self)) {
    gtk_widget_grab_focus(focus && gtk_widget_is_sensitive(focus) ? focus : priv->first_entry);
    return;
  }
  MS_ENTRY_DIALOG_GET_CLASS(self)->accept(self, priv->workspace);
  gtk_window_destroy(GTK_WINDOW(self));
}

void ms_entry_dialog_add_row(MsEntryDialog *self, GtkWidget *row) {
  const MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(self);
  gtk_list_box_append(GTK_LIST_BOX(priv->rows), row);
}

GtkEditable *ms_entry_dialog_add_entry(MsEntryDialog *self, const char *title, const char *text) {
  MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(self);
  GtkWidget *row = g_object_new(ADW_TYPE_ENTRY_ROW, "title", title, "text", text ? text : "", NULL);
  g_signal_connect_swapped(row, "changed", G_CALLBACK(ms_entry_dialog_changed), self);
  g_signal_connect_swapped(row, "entry-activated", G_CALLBACK(on_accept), self);
  ms_entry_dialog_add_row(self, row);
  if (!priv->first_entry)
    priv->first_entry = row;
  return GTK_EDITABLE(row);
}

MsWorkspace *ms_entry_dialog_workspace(MsEntryDialog *self) {
  const MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(self);
  return priv->workspace;
}

void ms_entry_dialog_present(MsEntryDialog *self, GtkWidget *owner, MsWorkspace *workspace,
                             const char *title, const char *accept) {
  MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(self);
  ms_workspace_finish_typing(workspace);
  priv->workspace = g_object_ref(workspace);
  gtk_window_set_title(GTK_WINDOW(self), title);
  gtk_button_set_label(GTK_BUTTON(priv->accept_button), accept);
  gtk_window_set_transient_for(GTK_WINDOW(self), GTK_WINDOW(gtk_widget_get_root(owner)));
  g_signal_connect_object(owner, "unrealize", G_CALLBACK(gtk_window_destroy), self,
                          G_CONNECT_SWAPPED);
  check(self);
  gtk_widget_grab_focus(priv->first_entry);
  gtk_window_present(GTK_WINDOW(self));
}

/* Destroying a window unmaps it, but does not go through "hide". */
static void ms_entry_dialog_unmap(GtkWidget *widget) {
  MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(MS_ENTRY_DIALOG(widget));
  g_clear_handle_id(&priv->timer, g_source_remove);
  GTK_WIDGET_CLASS(ms_entry_dialog_parent_class)->unmap(widget);
}

static void ms_entry_dialog_dispose(GObject *object) {
  MsEntryDialogPrivate *priv = ms_entry_dialog_get_instance_private(MS_ENTRY_DIALOG(object));
  g_clear_object(&priv->workspace);
  G_OBJECT_CLASS(ms_entry_dialog_parent_class)->dispose(object);
}

static void ms_entry_dialog_class_init(MsEntryDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ms_entry_dialog_dispose;
  widget_class->unmap = ms_entry_dialog_unmap;
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/widgets/entry-dialog.ui");
  gtk_widget_class_bind_template_child_private(widget_class, MsEntryDialog, accept_button);
  gtk_widget_class_bind_template_child_private(widget_class, MsEntryDialog, rows);
  gtk_widget_class_bind_template_child_private(widget_class, MsEntryDialog, status);
  gtk_widget_class_bind_template_callback(widget_class, on_accept);
}

static void ms_entry_dialog_init(MsEntryDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
