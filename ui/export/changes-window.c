#include "ui/export/changes-window.h"

#include "exchange/team/diff-fights.h"
#include "exchange/team/diff-text.h"
#include "model/rename.h"
#include "ui/widgets/long-list.h"
#include "ui/widgets/titles.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define MS_TYPE_CHANGES_WINDOW (ms_changes_window_get_type())
G_DECLARE_FINAL_TYPE(MsChangesWindow, ms_changes_window, MS, CHANGES_WINDOW, AdwWindow)

/* One run on a worker thread, which has the copies to itself. */
typedef struct {
  MsDocument *saved, *copy;
  bool with_wins;
  MsWork work;
} Comparison;

struct _MsChangesWindow {
  AdwWindow parent_instance;
  AdwToastOverlay *toasts;
  AdwWindowTitle *heading;
  GtkWidget *box, *wins_button, *copy_button, *spinner;
  MsLongList *list;
  MsWorkspace *workspace;
  MsDocument *saved;
  Comparison *running; /* the one whose result is wanted; its task owns it */
  MsDiff *diff;
};

G_DEFINE_FINAL_TYPE(MsChangesWindow, ms_changes_window, ADW_TYPE_WINDOW)

/* The lines are the win rates, then the changes, then one for what lookups and defaults change. */
static guint n_wins(const MsDiff *diff) {
  return diff->win_changes ? diff->win_changes->len : 0;
}

static guint n_lines(const MsDiff *diff) {
  return diff ? n_wins(diff) + diff->changes->len + (diff->first_uncaused < diff->effects->len) : 0;
}

static const MsDifference *change_at(const MsDiff *diff, guint line) {
  return diff && line >= n_wins(diff) && line - n_wins(diff) < diff->changes->len
             ? &g_array_index(diff->changes, MsDifference, line - n_wins(diff))
             : NULL;
}

static void describe_change(const MsDiff *diff, const MsDifference *change, MsListLine *line) {
  g_autofree char *subject = ms_difference_dup_subject(change);
  g_autofree char *description = ms_difference_dup_description(change);
  g_autofree char *effects = ms_diff_dup_effects(diff, change->first_effect, change->n_effects);
  const char *table = ms_table_title(ms_difference_place(change).table);
  line->title = g_strdup_printf("%s: %s", subject, description);
  line->detail = *effects ? g_strdup_printf(_("%s · Affects %s"), table, effects) : g_strdup(table);
  if (change->kind == MS_DIFFERENCE_CELL)
    line->buttons = g_strdupv((char *[]){_("Revert"), NULL});
}

static void describe(GtkWidget *widget, guint index, MsListLine *line) {
  const MsDiff *diff = MS_CHANGES_WINDOW(widget)->diff;
  if (index >= n_lines(diff))
    return;
  if (change_at(diff, index)) {
    describe_change(diff, change_at(diff, index), line);
  } else if (index < n_wins(diff)) {
    const MsWinChange *change = &g_array_index(diff->win_changes, MsWinChange, index);
    g_autofree char *label = ms_row_dup_label(change->place.table, change->place.row);
    g_autofree char *description = ms_win_change_dup_description(change);
    line->title = g_strdup_printf("%s: %s", label, description);
    line->detail =
        g_strdup_printf(_("%s · The player’s win rate"), ms_table_title(change->place.table));
  } else {
    line->title = g_strdup(_("Through lookups and defaults"));
    line->detail =
        ms_diff_dup_effects(diff, diff->first_uncaused, diff->effects->len - diff->first_uncaused);
  }
}

/* The same place in the open document, of which the diff holds a copy. Nowhere if a reload has
 * taken it away meanwhile. */
static MsPlace find_in_document(const MsChangesWindow *self, MsPlace place) {
  MsDocument *document = ms_workspace_document(self->workspace);
  MsTable *table =
      place.table ? ms_document_find_table(document, ms_table_name(place.table)) : NULL;
  MsColumn *column =
      table && place.column ? ms_table_find_column(table, ms_column_name(place.column)) : NULL;
  if (!table || (place.column && !column) ||
      (place.row != MS_NO_ROW &&
       (place.row >= ms_table_row_limit(table) || !ms_row_exists(table, place.row))))
    return (MsPlace){.row = MS_NO_ROW};
  return (MsPlace){table, column, place.row};
}

static void activate(GtkWidget *widget, guint index) {
  MsChangesWindow *self = MS_CHANGES_WINDOW(widget);
  const MsDiff *diff = self->diff;
  if (index >= n_lines(diff))
    return;
  MsPlace place;
  if (change_at(diff, index))
    place = change_at(diff, index)->after;
  else if (index < n_wins(diff))
    place = g_array_index(diff->win_changes, MsWinChange, index).place;
  else
    place = g_array_index(diff->effects, MsAffectedCell, diff->first_uncaused).after;
  place = find_in_document(self, place);
  if (!place.table)
    return;
  ms_workspace_go_to(self->workspace, place);
  gtk_window_close(GTK_WINDOW(self));
}

static void compare(MsChangesWindow *self);

static void revert(GtkWidget *widget, guint index, guint button) {
  MsChangesWindow *self = MS_CHANGES_WINDOW(widget);
  const MsDifference *change = change_at(self->diff, index);
  if (!change)
    return;
  MsPlace before = change->before, place = find_in_document(self, change->after);
  if (!place.table) {
    compare(self);
    return;
  }
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Revert"));
  ms_edit_type(edit, place.column, place.row,
               before.column ? ms_cell_text(before.column, before.row) : NULL);
  if (ms_workspace_commit(self->workspace, edit))
    compare(self);
}

static void show(MsChangesWindow *self) {
  guint count = self->diff->changes->len;
  g_autofree char *subtitle = g_strdup_printf(ngettext("%u change", "%u changes", count), count);
  if (self->diff->win_changes && n_wins(self->diff) == 0) {
    g_autofree char *counted = subtitle;
    subtitle = g_strdup_printf(_("%s, and no win rate differs"), counted);
  }
  adw_window_title_set_subtitle(self->heading, count > 0 ? subtitle : "");
  gtk_widget_set_sensitive(self->copy_button, count > 0);
  ms_long_list_set_empty_text(self->list, _("Nothing differs from the saved project."));
  ms_long_list_reload(self->list, n_lines(self->diff));
}

static void on_compared(GObject *window, GAsyncResult *result, gpointer data) {
  MsChangesWindow *self = MS_CHANGES_WINDOW(window);
  if (self->running != g_task_get_task_data(G_TASK(result)))
    return;
  self->running = NULL;
  g_clear_pointer(&self->diff, ms_diff_free);
  self->diff = g_task_propagate_pointer(G_TASK(result), NULL);
  gtk_spinner_stop(GTK_SPINNER(self->spinner));
  show(self);
}

static void compare_in_thread(GTask *task, gpointer window, gpointer data, GCancellable *unused) {
  Comparison *comparison = data;
  MsDiff *diff = ms_diff_new(comparison->saved, comparison->copy);
  if (comparison->with_wins)
    ms_diff_measure_wins(diff, MS_DIFF_FIGHTS, 1, &comparison->work, NULL);
  g_task_return_pointer(task, diff, (GDestroyNotify)ms_diff_free);
}

static void comparison_free(gpointer data) {
  Comparison *comparison = data;
  g_object_unref(comparison->copy);
  g_object_unref(comparison->saved);
  g_free(comparison);
}

static void abandon(MsChangesWindow *self) {
  if (self->running)
    ms_work_cancel(&self->running->work);
  self->running = NULL;
}

static void compare(MsChangesWindow *self) {
  abandon(self);
  self->running = g_new0(Comparison, 1);
  self->running->saved = ms_document_copy(self->saved);
  self->running->copy = ms_document_copy(ms_workspace_document(self->workspace));
  self->running->with_wins = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->wins_button));
  g_autoptr(GTask) task = g_task_new(self, NULL, on_compared, NULL);
  g_task_set_task_data(task, self->running, comparison_free);
  g_task_run_in_thread(task, compare_in_thread);
  gtk_spinner_start(GTK_SPINNER(self->spinner));
}

static void on_copy(MsChangesWindow *self) {
  g_autofree char *notes = ms_diff_dup_text(self->diff, MS_DIFF_MARKDOWN);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), notes);
  adw_toast_overlay_add_toast(self->toasts, adw_toast_new(_("Patch notes copied")));
}

static void ms_changes_window_unrealize(GtkWidget *widget) {
  abandon(MS_CHANGES_WINDOW(widget));
  GTK_WIDGET_CLASS(ms_changes_window_parent_class)->unrealize(widget);
}

static void ms_changes_window_finalize(GObject *object) {
  MsChangesWindow *self = MS_CHANGES_WINDOW(object);
  g_clear_pointer(&self->diff, ms_diff_free);
  g_clear_object(&self->workspace);
  g_clear_object(&self->saved);
  G_OBJECT_CLASS(ms_changes_window_parent_class)->finalize(object);
}

static void ms_changes_window_class_init(MsChangesWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_changes_window_finalize;
  widget_class->unrealize = ms_changes_window_unrealize;
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/monstersheet/Monstersheet/export/changes-window.ui");
  gtk_widget_class_bind_template_child(widget_class, MsChangesWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, MsChangesWindow, heading);
  gtk_widget_class_bind_template_child(widget_class, MsChangesWindow, box);
  gtk_widget_class_bind_template_child(widget_class, MsChangesWindow, wins_button);
  gtk_widget_class_bind_template_child(widget_class, MsChangesWindow, copy_button);
  gtk_widget_class_bind_template_child(widget_class, MsChangesWindow, spinner);
  gtk_widget_class_bind_template_callback(widget_class, compare);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void ms_changes_window_init(MsChangesWindow *self) {
  static const MsLineSource source = {
      .two_lines = true, .describe = describe, .activate = activate, .press = revert};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->list = MS_LONG_LIST(ms_long_list_new(GTK_WIDGET(self), &source, _("Changes")));
  ms_long_list_set_empty_text(self->list, _("Comparing…"));
  gtk_widget_set_vexpand(GTK_WIDGET(self->list), TRUE);
  gtk_box_append(GTK_BOX(self->box), GTK_WIDGET(self->list));
}

void ms_changes_window_present(GtkWindow *parent, MsWorkspace *workspace, MsDocument *saved) {
  MsChangesWindow *self = g_object_new(MS_TYPE_CHANGES_WINDOW, "transient-for", parent, NULL);
  self->workspace = g_object_ref(workspace);
  self->saved = saved ? ms_document_copy(saved) : ms_document_new();
  ms_workspace_finish_typing(workspace);
  compare(self);
  gtk_window_present(GTK_WINDOW(self));
}
