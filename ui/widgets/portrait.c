#include "ui/widgets/portrait.h"

#include "ui/widgets/bitmaps.h"
#include "ui/widgets/theme.h"

struct _MsPortrait {
  GtkWidget parent_instance;
  MsDocument *document;
  const MsTable *table;
  MsRow row;
  char *image;
};

G_DEFINE_FINAL_TYPE(MsPortrait, ms_portrait, GTK_TYPE_WIDGET)

static bool find_picture(const MsPortrait *self, MsRowPicture *picture) {
  if (!self->document)
    return false;
  MsRow row = ms_row_exists(self->table, self->row) ? self->row : MS_NO_ROW;
  return self->image ? ms_picture_named(self->table, row, self->image, picture)
                     : ms_row_picture(self->table, row, picture);
}

static void ms_portrait_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  const MsPortrait *self = MS_PORTRAIT(widget);
  MsRowPicture picture;
  if (!find_picture(self, &picture))
    return;
  int side = gtk_widget_get_height(widget);
  bool small = side * gtk_widget_get_scale_factor(widget) <= MS_BITMAP_SMALL;
  ms_bitmap_snapshot(
      ms_bitmap_find(self->document, &picture, small ? MS_BITMAP_SMALL : MS_BITMAP_LARGE, widget),
      snapshot, GRAPHENE_RECT_INIT(0, 0, (float)side, (float)side));
}

static void ms_portrait_finalize(GObject *object) {
  MsPortrait *self = MS_PORTRAIT(object);
  g_clear_object(&self->document);
  g_free(self->image);
  G_OBJECT_CLASS(ms_portrait_parent_class)->finalize(object);
}

static void ms_portrait_class_init(MsPortraitClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_portrait_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = ms_portrait_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void ms_portrait_init(MsPortrait *self) {
  g_object_set(self, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
  ms_theme_watch(GTK_WIDGET(self));
}

GtkWidget *ms_portrait_new(int side) {
  return g_object_new(MS_TYPE_PORTRAIT, "width-request", side, "height-request", side, NULL);
}

void ms_portrait_set(MsPortrait *self, const MsTable *table, MsRow row, const char *image) {
  MsDocument *document = ms_table_document(table);
  if (self->document != document) {
    if (self->document)
      g_signal_handlers_disconnect_by_data(self->document, self);
    g_set_object(&self->document, document);
    g_signal_connect_object(document, "changed", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "findings-changed", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
  }
  self->table = table;
  self->row = row;
  g_free(self->image);
  self->image = g_strdup(image);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}
