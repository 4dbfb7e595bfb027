/* Dropping a picture file on a row. Any other drop is left to the window. */
#include "model/pictures.h"
#include "ui/grid/grid-private.h"
#include "ui/widgets/picture-file.h"

#include <glib/gi18n.h>

static gboolean on_accept(MsGrid *self, GdkDrop *drop) {
  return ms_table_picture_column(ms_view_table(self->view)) &&
         gdk_content_formats_contain_gtype(gdk_drop_get_formats(drop), GDK_TYPE_FILE_LIST);
}

/* A file that is only passing over, as on its way to the form, leaves the cursor where it was. */
static void on_leave(MsGrid *self) {
  if (self->before_drop)
    ms_view_return_to(self->view, self->before_drop);
  g_clear_pointer(&self->before_drop, ms_mark_free);
}

/* The cursor follows the pointer, to show which row will take the picture. */
static GdkDragAction on_motion(MsGrid *self, double x, double y, GtkDropTarget *target) {
  guint line = ms_grid_line_at(self, y);
  if (ms_view_row(self->view, line) == MS_NO_ROW)
    return 0;
  if (ms_dropped_picture_path(gtk_drop_target_get_value(target)) && !self->typing.active) {
    if (!self->before_drop)
      self->before_drop = ms_view_mark(self->view);
    ms_view_move_to(self->view, (MsSpot){line, 0});
  }
  return GDK_ACTION_COPY;
}

static gboolean on_drop(MsGrid *self, const GValue *value, double x, double y) {
  g_clear_pointer(&self->before_drop, ms_mark_free);
  ms_workspace_finish_typing(self->workspace);
  MsColumn *column = ms_table_picture_column(ms_view_table(self->view));
  MsRow row = ms_view_row(self->view, ms_grid_line_at(self, y));
  if (!ms_dropped_picture_path(value) || !column || row == MS_NO_ROW)
    return FALSE;
  MsDocument *document = ms_workspace_document(self->workspace);
  g_autofree char *text = ms_document_dup_picture_text(document, ms_dropped_picture_path(value));
  MsEdit *edit = ms_edit_begin(document, _("Set Picture"));
  ms_edit_set(edit, column, row, text);
  return ms_workspace_commit(self->workspace, edit);
}

void ms_grid_init_drop(MsGrid *self) {
  GtkDropTarget *target = ms_picture_drop_target_new();
  g_signal_connect_swapped(target, "accept", G_CALLBACK(on_accept), self);
  g_signal_connect_swapped(target, "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(target, "leave", G_CALLBACK(on_leave), self);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
