#include "ui/widgets/bitmaps.h"

#include "ui/widgets/theme.h"

/* Past this, those that were not asked for since the last sweep are dropped. */
enum { SWEEP_BYTES = 64 << 20 };

#define MS_TYPE_BITMAPS (ms_bitmaps_get_type())
G_DECLARE_FINAL_TYPE(MsBitmaps, ms_bitmaps, MS, BITMAPS, GObject)

struct _MsBitmaps {
  GObject parent_instance;
  GHashTable *entries; /* by a key that tells the picture and the size */
  gsize bytes_since_sweep;
};

G_DEFINE_FINAL_TYPE(MsBitmaps, ms_bitmaps, G_TYPE_OBJECT)

typedef struct {
  MsBitmap bitmap; /* blank while loading, and after a failure */
  bool wanted;
} Entry;

typedef struct {
  GWeakRef document;
  char *key, *path;
  const char *creature;
  guint32 rgb;
  int side;
} Request;

static guint loaded_signal;

static void free_entry(Entry *entry) {
  g_clear_object(&entry->bitmap.texture);
  g_clear_pointer(&entry->bitmap.surface, cairo_surface_destroy);
  g_free(entry);
}

static void free_request(Request *request) {
  g_weak_ref_clear(&request->document);
  g_free(request->key);
  g_free(request->path);
  g_free(request);
}

static void ms_bitmaps_finalize(GObject *object) {
  g_hash_table_unref(MS_BITMAPS(object)->entries);
  G_OBJECT_CLASS(ms_bitmaps_parent_class)->finalize(object);
}

static void ms_bitmaps_class_init(MsBitmapsClass *class) {
  G_OBJECT_CLASS(class)->finalize = ms_bitmaps_finalize;
  loaded_signal = g_signal_new("loaded", MS_TYPE_BITMAPS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void ms_bitmaps_init(MsBitmaps *self) {
  self->entries =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)free_entry);
}

static MsBitmaps *bitmaps_of(MsDocument *document) {
  MsBitmaps *self = g_object_get_data(G_OBJECT(document), "ms-bitmaps");
  if (!self) {
    self = g_object_new(MS_TYPE_BITMAPS, NULL);
    g_object_set_data_full(G_OBJECT(document), "ms-bitmaps", self, g_object_unref);
  }
  return self;
}

/* A creature is drawn in four greys, which stand for shades of its colour. */
static void tint(GString *svg, guint32 rgb) {
  static const struct {
    const char *grey;
    double kept, white;
  } SHADES[] = {
      {"#808080", 1, 0}, {"#505050", 0.68, 0}, {"#c0c0c0", 0.45, 0.55}, {"#202020", 0.25, 0}};
  for (guint i = 0; i < G_N_ELEMENTS(SHADES); i++) {
    int parts[3];
    for (int p = 0; p < 3; p++)
      parts[p] = (int)((rgb >> (16 - 8 * p) & 0xff) * SHADES[i].kept + 0xff * SHADES[i].white);
    g_autofree char *shade = g_strdup_printf("rgb(%d,%d,%d)", parts[0], parts[1], parts[2]);
    g_string_replace(svg, SHADES[i].grey, shade, 0);
  }
}

static GdkPixbuf *draw_creature(const Request *request) {
  g_autofree char *name = g_strdup_printf(
      "/io/github/monstersheet/Monstersheet/widgets/creatures/%s.svg", request->creature);
  g_autoptr(GBytes) drawing = g_resources_lookup_data(name, 0, NULL);
  g_autoptr(GString) svg = g_string_new(g_bytes_get_data(drawing, NULL));
  tint(svg, request->rgb);
  g_autoptr(GInputStream) stream =
      g_memory_input_stream_new_from_data(svg->str, (gssize)svg->len, NULL);
  return gdk_pixbuf_new_from_stream_at_scale(stream, request->side, request->side, TRUE, NULL,
                                             NULL);
}

static GdkPixbuf *read_file(const Request *request) {
  int width = 0, height = 0;
  GdkPixbufFormat *format = gdk_pixbuf_get_file_info(request->path, &width, &height);
  int longer = MAX(width, height);
  bool scalable = format && gdk_pixbuf_format_is_scalable(format);
  if (!format || longer < 1 || (longer > MS_MAX_PICTURE_SIDE && !scalable))
    return NULL;
  int side = scalable ? request->side : MIN(longer, request->side);
  g_autoptr(GdkPixbuf) read = gdk_pixbuf_new_from_file_at_size(request->path, side, side, NULL);
  g_autoptr(GdkPixbuf) upright = read ? gdk_pixbuf_apply_embedded_orientation(read) : NULL;
  /* Pixel art is enlarged by whole pixels, so that it stays sharp. */
  int times = request->side / side;
  return upright
             ? gdk_pixbuf_scale_simple(upright, gdk_pixbuf_get_width(upright) * times,
                                       gdk_pixbuf_get_height(upright) * times, GDK_INTERP_NEAREST)
             : NULL;
}

static void decode(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  const Request *request = data;
  g_task_return_pointer(task, request->creature ? draw_creature(request) : read_file(request),
                        g_object_unref);
}

static MsBitmap bitmap_of(GdkPixbuf *pixbuf) {
  MsBitmap bitmap = {gdk_texture_new_for_pixbuf(pixbuf),
                     cairo_image_surface_create(CAIRO_FORMAT_ARGB32, gdk_pixbuf_get_width(pixbuf),
                                                gdk_pixbuf_get_height(pixbuf))};
  gdk_texture_download(bitmap.texture, cairo_image_surface_get_data(bitmap.surface),
                       (gsize)cairo_image_surface_get_stride(bitmap.surface));
  cairo_surface_mark_dirty(bitmap.surface);
  return bitmap;
}

static gboolean is_forgotten(gpointer key, gpointer value, gpointer data) {
  Entry *entry = value;
  bool forgotten = !entry->wanted;
  entry->wanted = false;
  return forgotten;
}

static void on_decoded(GObject *source, GAsyncResult *result, gpointer data) {
  Request *request = data;
  g_autoptr(GdkPixbuf) pixbuf = g_task_propagate_pointer(G_TASK(result), NULL);
  g_autoptr(MsDocument) document = g_weak_ref_get(&request->document);
  MsBitmaps *self = document ? bitmaps_of(document) : NULL;
  Entry *entry = self ? g_hash_table_lookup(self->entries, request->key) : NULL;
  if (!entry || entry->bitmap.texture)
    return;
  if (pixbuf) {
    entry->bitmap = bitmap_of(pixbuf);
    self->bytes_since_sweep += 2 * gdk_pixbuf_get_byte_length(pixbuf);
  } else if (request->path) {
    ms_document_refuse_picture(document, request->path);
  }
  if (self->bytes_since_sweep > SWEEP_BYTES) {
    g_hash_table_foreach_remove(self->entries, is_forgotten, NULL);
    self->bytes_since_sweep = 0;
  }
  g_signal_emit(self, loaded_signal, 0);
}

static void start_loading(MsDocument *document, const MsRowPicture *picture, int side,
                          const char *key) {
  Request *request = g_new(Request, 1);
  *request = (Request){.key = g_strdup(key),
                       .path = g_strdup(picture->path),
                       .creature = picture->creature,
                       .rgb = ms_theme_visible_rgb(picture->rgb),
                       .side = side};
  g_weak_ref_init(&request->document, document);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_decoded, request);
  g_task_set_task_data(task, request, (GDestroyNotify)free_request);
  g_task_set_priority(task, GDK_PRIORITY_REDRAW);
  g_task_run_in_thread(task, decode);
}

const MsBitmap *ms_bitmap_find(MsDocument *document, const MsRowPicture *picture, MsBitmapSize size,
                               GtkWidget *waiter) {
  MsBitmaps *self = bitmaps_of(document);
  g_autofree char *key = g_strdup_printf("%d %x %" G_GINT64_FORMAT " %s", (int)size,
                                         ms_theme_visible_rgb(picture->rgb), picture->modified,
                                         picture->creature ? picture->creature : picture->path);
  Entry *entry = g_hash_table_lookup(self->entries, key);
  if (!entry) {
    entry = g_new0(Entry, 1);
    g_hash_table_insert(self->entries, g_strdup(key), entry);
    start_loading(document, picture, (int)size, key);
  }
  entry->wanted = true;
  if (entry->bitmap.texture)
    return &entry->bitmap;
  if (!g_signal_handler_find(self, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, waiter))
    g_signal_connect_object(self, "loaded", G_CALLBACK(gtk_widget_queue_draw), waiter,
                            G_CONNECT_SWAPPED);
  return NULL;
}

void ms_bitmap_snapshot(const MsBitmap *bitmap, GtkSnapshot *snapshot, graphene_rect_t box) {
  if (!bitmap)
    return;
  float width = (float)gdk_texture_get_width(bitmap->texture);
  float height = (float)gdk_texture_get_height(bitmap->texture);
  float scale = MIN(box.size.width / width, box.size.height / height);
  graphene_rect_inset(&box, (box.size.width - width * scale) / 2,
                      (box.size.height - height * scale) / 2);
  gtk_snapshot_append_texture(snapshot, bitmap->texture, &box);
}
