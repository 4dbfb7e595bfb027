/* Changing a field. As in the grid, the entry has the focus all along and the first change to its
 * text starts the typing. The cells are settled then, so the text reaches them wherever the cursor
 * goes afterwards. */
#include "model/players.h"
#include "sheet/checklist.h"
#include "ui/grid/picker.h"
#include "ui/inspector/field-list-private.h"
#include "ui/widgets/typing-watch.h"

#include <glib/gi18n.h>

/* NULL unless the cursor is on a field. */
static MsRange *dup_cursor_range(MsFieldList *self) {
  ms_panel_flush(MS_PANEL(self));
  const MsFormLine *line = ms_field_list_line(self);

  return line && line->column ? ms_row_form_dup_range(self->form, line->column,
                                                      ms_field_list_row(self, self->cursor.box))
                              : NULL;
}

static MsColumn *column_of(const MsRange *range) {
  return range->columns->pdata[0];
}

static bool enter(MsFieldList *self, const MsRange *range, const char *text, const char *label) {
  MsEdit *edit = ms_edit_begin(ms_panel_document(MS_PANEL(self)), label);

  ms_edit_type_field(edit, range, text);
  return ms_workspace_commit(ms_field_list_workspace(self), edit);
}

/* Takes the range. NULL puts the entry to rest. */
static void set_typing(MsFieldList *self, MsRange *range) {
  GtkWidget *entry = GTK_WIDGET(self->entry);

  g_clear_pointer(&self->typing, ms_range_free);
  g_clear_pointer(&self->untouched, g_free);
  self->typing = range;
  self->reveal_pending |= range != NULL;
  ms_typing_set_unfinished(entry, range != NULL);
  ms_cell_entry_set_dormant(self->entry, !range);
  ms_cell_entry_set_cell(self->entry, range ? column_of(range) : NULL,
                         range ? ms_range_row(range, 0) : MS_NO_ROW);
  gtk_widget_set_opacity(entry, range != NULL);
  gtk_widget_set_can_target(entry, range != NULL);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void touched(MsFieldList *self) {
  /* Shift+Space, which switches to Korean, may come through as a space. */
  if (!self->typing && !g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self->entry)), " "))
    set_typing(self, dup_cursor_range(self));
  if (!self->typing)
    ms_cell_entry_set_text(self->entry, "");
  g_clear_pointer(&self->untouched, g_free);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

void ms_field_list_start_typing(MsFieldList *self, bool select_text) {
  if (self->typing)
    return;
  set_typing(self, dup_cursor_range(self));
  if (!self->typing)
    return;
  MsColumn *column = column_of(self->typing);
  MsRow row = ms_range_row(self->typing, 0);
  const char *text = self->typing->rows->len == 1 ? ms_cell_final_source(column, row).text : NULL;
  self->untouched = g_strdup(text ? text : "");
  ms_cell_entry_set_text(self->entry, self->untouched);
  if (select_text || !ms_cell_text(column, row))
    gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
}

void ms_field_list_cancel_typing(MsFieldList *self) {
  set_typing(self, NULL);
  ms_cell_entry_set_text(self->entry, "");
}

bool ms_field_list_finish_typing(MsFieldList *self) {
  if (!self->typing)
    return true;
  g_autofree char *text = ms_cell_entry_dup_text(self->entry);
  MsRange *range = g_steal_pointer(&self->typing);
  /* Looking at an inherited text must not turn it into an override. */
  bool done = g_strcmp0(text, self->untouched) == 0 || enter(self, range, text, _("Typing"));

  self->typing = range;
  if (done)
    ms_field_list_cancel_typing(self);
  return done;
}

void ms_field_list_leave_typing(MsFieldList *self) {
  if (!ms_field_list_finish_typing(self))
    ms_field_list_cancel_typing(self);
}

void ms_field_list_clear(MsFieldList *self) {
  g_autoptr(MsRange) range = dup_cursor_range(self);

  if (range)
    enter(self, range, NULL,
          ms_column_spec(column_of(range))->role == MS_ROLE_VALUE ? _("Reset to Inherited")
                                                                  : _("Clear"));
}

bool ms_field_list_toggle(MsFieldList *self) {
  g_autoptr(MsRange) range = dup_cursor_range(self);

  if (!range || ms_column_spec(column_of(range))->type != MS_TYPE_BOOL)
    return false;
  enter(self, range, ms_cell_toggled_text(column_of(range), ms_range_row(range, 0)), _("Typing"));
  return true;
}

static void picked(MsFieldList *self, const char *text) {
  if (self->picking)
    enter(self, self->picking, text, _("Typing"));
}

bool ms_field_list_show_picker(MsFieldList *self) {
  g_autoptr(MsRange) range = dup_cursor_range(self);

  if (!range || !ms_picker_suits(column_of(range)))
    return false;
  GdkRectangle box = ms_field_list_box_area(self, self->cursor);
  box.y = CLAMP(box.y, 0, MAX(gtk_widget_get_height(GTK_WIDGET(self)) - box.height, 0));
  g_clear_pointer(&self->picker, gtk_widget_unparent);
  g_clear_pointer(&self->picking, ms_range_free);
  self->picker =
      ms_picker_new(ms_panel_workspace(MS_PANEL(self)), column_of(range), ms_range_row(range, 0));
  self->picking = g_steal_pointer(&range);
  gtk_widget_set_parent(self->picker, GTK_WIDGET(self));
  g_object_set(self->picker, "has-arrow", FALSE, "pointing-to", &box, "halign", GTK_ALIGN_START,
               NULL);
  g_signal_connect_swapped(self->picker, "picked", G_CALLBACK(picked), self);
  g_signal_connect_object(self->picker, "closed", G_CALLBACK(gtk_widget_grab_focus), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_popover_popup(GTK_POPOVER(self->picker));
  return true;
}

void ms_field_list_pick(MsFieldList *self, const MsColumn *column) {
  gtk_widget_grab_focus(GTK_WIDGET(self));
  ms_field_list_leave_typing(self);
  ms_panel_flush(MS_PANEL(self));
  guint line = ms_row_form_find(self->form, column);

  if (line == MS_NOT_SHOWN)
    return;
  ms_field_list_move_to(self, (MsFormSpot){line, 0});
  ms_field_list_show_picker(self);
}

static void start_for_sheet(MsFieldList *self) {
  if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
    ms_field_list_start_typing(self, true);
}

/* Completion must not read a cell that is gone. */
static void check_cells(MsFieldList *self) {
  const MsRange *range = self->typing;

  if (range && !(ms_table_exists(range->table) && ms_column_exists(column_of(range)) &&
                 ms_row_exists(range->table, ms_range_row(range, 0))))
    ms_cell_entry_set_cell(self->entry, NULL, MS_NO_ROW);
}

void ms_field_list_init_typing(MsFieldList *self) {
  MsWorkspace *workspace = ms_field_list_workspace(self);

  self->entry = g_object_new(MS_TYPE_CELL_ENTRY, NULL);
  gtk_widget_set_parent(GTK_WIDGET(self->entry), GTK_WIDGET(self));
  set_typing(self, NULL);
  g_signal_connect_swapped(self->entry, "touched", G_CALLBACK(touched), self);
  g_signal_connect_swapped(self->entry, "left", G_CALLBACK(ms_field_list_leave_typing), self);
  g_signal_connect_swapped(self->entry, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw),
                           self);
  g_signal_connect_swapped(workspace, "finish-typing", G_CALLBACK(ms_field_list_leave_typing),
                           self);
  g_signal_connect_swapped(workspace, "start-typing", G_CALLBACK(start_for_sheet), self);
  g_signal_connect_object(ms_workspace_document(workspace), "changed", G_CALLBACK(check_cells),
                          self, G_CONNECT_SWAPPED);
}
