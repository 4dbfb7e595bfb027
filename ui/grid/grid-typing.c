/* Typing into cells. The entry has the focus all along, so that an input method sees the first
 * key of a word; the first change to its text is what starts the typing. */
#include "model/players.h"
#include "sheet/checklist.h"
#include "sheet/entering.h"
#include "sheet/rows.h"
#include "ui/grid/grid-private.h"
#include "ui/widgets/typing-watch.h"

#include <glib/gi18n.h>

/* A new parent moves the cursor's row, and the sheet goes with it. */
static bool commit(MsGrid *self, MsEdit *edit) {
  guint line = ms_view_cursor(self->view).line;
  bool done = ms_workspace_commit(self->workspace, edit);

  if (ms_view_cursor(self->view).line != line)
    ms_grid_scroll_to(self, ms_view_cursor(self->view));
  return done;
}

static bool enter_at(MsGrid *self, MsColumn *column, MsRow row, const char *text,
                     bool whole_selection) {
  bool starts_row = row == MS_NO_ROW;

  if (starts_row && !*text)
    return true;
  g_autoptr(MsRange) range =
      whole_selection && !starts_row ? ms_range_new_selected(self->view) : NULL;
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Typing"));
  if (starts_row)
    row = ms_edit_type_new_line(edit, self->view, column, text);
  else if (range)
    ms_edit_type_all(edit, range, text);
  else
    ms_edit_enter(edit, column, row, text);
  if (!commit(self, edit))
    return false;
  if (starts_row && ms_view_cursor_row(self->view) == MS_NO_ROW)
    ms_view_select_cells(self->view, &row, 1, NULL, 0);
  ms_grid_fit_typed(self);
  return true;
}

/* The cursor's column, or else the designer is told why nothing can be typed there. */
static MsColumn *writable_column(MsGrid *self) {
  MsColumn *column = ms_view_cursor_column(self->view);
  const MsField *field = ms_view_cursor_field(self->view);

  if (!column)
    ms_workspace_tell(self->workspace, _("“%s” is worked out for you, and cannot be typed into."),
                      ms_view_field_title(self->view, field));
  return column;
}

bool ms_grid_enter(MsGrid *self, const char *text, bool whole_selection) {
  MsColumn *column = writable_column(self);

  return column && enter_at(self, column, ms_view_cursor_row(self->view), text, whole_selection);
}

static void show_entry(MsGrid *self, bool shown) {
  self->typing.active = shown;
  ms_typing_set_unfinished(GTK_WIDGET(self->entry), shown);
  ms_cell_entry_set_dormant(self->entry, !shown);
  ms_cell_entry_set_cell(self->entry, shown ? self->typing.column : NULL, self->typing.row);
  gtk_widget_set_opacity(GTK_WIDGET(self->entry), shown);
  gtk_widget_set_can_target(GTK_WIDGET(self->entry), shown);
  ms_grid_refresh(self);
}

static bool begin(MsGrid *self) {
  MsColumn *column = writable_column(self);

  if (!column)
    return false;
  g_free(self->typing.untouched);
  self->typing = (MsTyping){.column = column, .row = ms_view_cursor_row(self->view)};
  show_entry(self, true);
  ms_grid_scroll_to(self, ms_view_cursor(self->view));
  return true;
}

static void announce_text(MsGrid *self) {
  g_signal_emit_by_name(self, "typed", gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  ms_grid_refresh(self);
}

static void touched(MsGrid *self) {
  /* Shift+Space switches to Korean and back. It selects rows only if it came through as a space. */
  if (!self->typing.active && self->shift_space) {
    ms_cell_entry_set_text(self->entry, "");
    ms_view_select_whole_rows(self->view);
    return;
  }
  if (!self->typing.active && !begin(self)) {
    ms_cell_entry_set_text(self->entry, "");
    return;
  }
  g_clear_pointer(&self->typing.untouched, g_free);
  announce_text(self);
}

void ms_grid_start_typing(MsGrid *self, bool select_text) {
  if (self->typing.active || !begin(self))
    return;
  MsRow row = self->typing.row;
  const char *text = row == MS_NO_ROW ? NULL : ms_cell_final_source(self->typing.column, row).text;
  bool inherited = text && !ms_cell_text(self->typing.column, row);
  self->typing.in_place = true;
  self->typing.untouched = g_strdup(text ? text : "");
  ms_cell_entry_set_text(self->entry, self->typing.untouched);
  if (select_text || inherited)
    gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
  announce_text(self);
}

void ms_grid_cancel_typing(MsGrid *self) {
  if (!self->typing.active)
    return;
  show_entry(self, false);
  ms_cell_entry_set_text(self->entry, "");
  g_signal_emit_by_name(self, "typed", NULL);
}

static bool cell_exists(const MsTyping *typing) {
  MsTable *table = ms_column_table(typing->column);

  return ms_table_exists(table) && ms_column_exists(typing->column) &&
         (typing->row == MS_NO_ROW || ms_row_exists(table, typing->row));
}

bool ms_grid_finish_typing(MsGrid *self, bool whole_selection) {
  MsTyping *typing = &self->typing;

  if (!typing->active)
    return true;
  g_autofree char *text = ms_cell_entry_dup_text(self->entry);
  /* Looking at an inherited text must not turn it into an override. */
  bool changed = whole_selection || g_strcmp0(text, typing->untouched) != 0;
  typing->active = false;
  bool done = !changed || !cell_exists(typing) ||
              enter_at(self, typing->column, typing->row, text, whole_selection);
  typing->active = true;
  if (done)
    ms_grid_cancel_typing(self);
  return done;
}

void ms_grid_clear_selection(MsGrid *self) {
  g_autoptr(MsRange) range = ms_range_new_selected(self->view);
  MsEdit *edit = ms_edit_begin(ms_workspace_document(self->workspace), _("Clear"));

  ms_edit_type_all(edit, range, NULL);
  commit(self, edit);
}

bool ms_grid_toggle(MsGrid *self) {
  MsColumn *column = ms_view_cursor_column(self->view);
  MsRow row = ms_view_cursor_row(self->view);

  if (!column || row == MS_NO_ROW || ms_column_spec(column)->type != MS_TYPE_BOOL)
    return false;
  return ms_grid_enter(self, ms_cell_toggled_text(column, row),
                       ms_view_n_selected_fields(self->view) == 1);
}

/* The designer has gone on to something else, so text that is refused cannot stay. */
static void finish(MsGrid *self) {
  if (!ms_grid_finish_typing(self, false))
    ms_grid_cancel_typing(self);
}

/* A grid that a form stands in for cannot take the focus. */
static void start(MsGrid *self) {
  if (gtk_widget_get_can_focus(GTK_WIDGET(self)))
    ms_grid_start_typing(self, true);
}

static void check_cell(MsGrid *self) {
  if (self->typing.active && !cell_exists(&self->typing))
    ms_grid_cancel_typing(self);
}

void ms_grid_init_typing(MsGrid *self) {
  self->entry = g_object_new(MS_TYPE_CELL_ENTRY, NULL);
  gtk_widget_set_parent(GTK_WIDGET(self->entry), GTK_WIDGET(self));
  show_entry(self, false);
  g_signal_connect_swapped(self->entry, "touched", G_CALLBACK(touched), self);
  g_signal_connect_swapped(self->entry, "left", G_CALLBACK(finish), self);
  g_signal_connect_swapped(self->entry, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw),
                           self);
  g_signal_connect_object(self->workspace, "finish-typing", G_CALLBACK(finish), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->workspace, "start-typing", G_CALLBACK(start), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(ms_workspace_document(self->workspace), "changed", G_CALLBACK(check_cell),
                          self, G_CONNECT_SWAPPED);
}
