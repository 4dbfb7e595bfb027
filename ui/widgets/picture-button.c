#include "ui/widgets/picture-button.h"

#include "ui/widgets/dialogs.h"
#include "ui/widgets/drawing.h"
#include "ui/widgets/menus.h"

#include <glib/gi18n.h>

enum {
  MARGIN = 12,
  LONGEST_SIDE = 32000,   /* cairo draws up to 32,767 */
  MOST_PIXELS = 64000000, /* 256 MB */
  LONGEST_NAME = 60,
};

typedef struct {
  GtkWidget *subject;
  MsPictureTitleFunc dup_title;
  GdkTexture *unsaved; /* while the designer chooses a file */
} ButtonState;

typedef struct {
  GtkAdjustment *adjustment;
  double value;
} Scroll;

/* What is changed to take the picture, and must be put back. */
typedef struct {
  GPtrArray *hidden;   /* GtkWidget */
  GArray *scrolls;     /* Scroll */
  int out_of_sight[2]; /* by GtkOrientation */
} Changes;

static void note_scroll(Changes *changes, GtkAdjustment *adjustment, GtkOrientation orientation) {
  g_array_append_vals(changes->scrolls, &(Scroll){adjustment, gtk_adjustment_get_value(adjustment)},
                      1);
  changes->out_of_sight[orientation] +=
      (int)(gtk_adjustment_get_upper(adjustment) - gtk_adjustment_get_page_size(adjustment));
}

static void prepare(Changes *changes, GtkWidget *widget) {
  if (!gtk_widget_get_mapped(widget))
    return;
  if (gtk_widget_has_css_class(widget, "not-pictured")) {
    g_ptr_array_add(changes->hidden, widget);
    gtk_widget_set_visible(widget, FALSE);
    return;
  }
  if (GTK_IS_SCROLLED_WINDOW(widget)) {
    GtkScrolledWindow *scrolled = GTK_SCROLLED_WINDOW(widget);
    note_scroll(changes, gtk_scrolled_window_get_hadjustment(scrolled), GTK_ORIENTATION_HORIZONTAL);
    note_scroll(changes, gtk_scrolled_window_get_vadjustment(scrolled), GTK_ORIENTATION_VERTICAL);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    prepare(changes, child);
}

/* Returns the size that it got, which is at least its minimum. */
static GtkAllocation allocate(GtkWidget *widget, GtkAllocation area) {
  int least = 0;
  gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  area.width = MAX(area.width, least);
  gtk_widget_measure(widget, GTK_ORIENTATION_VERTICAL, area.width, &least, NULL, NULL, NULL);
  area.height = MAX(area.height, least);
  gtk_widget_size_allocate(widget, &area, -1);
  return area;
}

static bool fits(GtkAllocation area, int scale) {
  return MAX(area.width, area.height) <= LONGEST_SIDE / scale &&
         (gint64)area.width * area.height * scale * scale <= MOST_PIXELS;
}

/* Lays the subject out for a moment with room for everything, and records it. NULL if `area`, which
 * becomes its size, is too large. */
static GskRenderNode *record(GtkWidget *subject, GtkAllocation *area) {
  GtkWidget *parent = gtk_widget_get_parent(subject);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(subject));
  GtkAllocation usual;
  gtk_widget_get_allocation(subject, &usual);
  g_autoptr(GPtrArray) hidden = g_ptr_array_new();
  g_autoptr(GArray) scrolls = g_array_new(FALSE, FALSE, sizeof(Scroll));
  Changes changes = {hidden, scrolls};
  prepare(&changes, subject);
  *area = (GtkAllocation){0, 0, usual.width + changes.out_of_sight[GTK_ORIENTATION_HORIZONTAL],
                          usual.height + changes.out_of_sight[GTK_ORIENTATION_VERTICAL]};
  if (GTK_IS_VIEWPORT(parent))
    gtk_widget_measure(subject, GTK_ORIENTATION_VERTICAL, area->width, NULL, &area->height, NULL,
                       NULL);

  GtkSnapshot *snapshot = gtk_snapshot_new();
  if (fits(*area, 1)) {
    *area = allocate(subject, *area);
    gtk_widget_snapshot_child(parent, subject, snapshot);
  }

  for (guint i = 0; i < hidden->len; i++)
    gtk_widget_set_visible(hidden->pdata[i], TRUE);
  allocate(subject, usual);
  for (guint i = 0; i < scrolls->len; i++)
    gtk_adjustment_set_value(g_array_index(scrolls, Scroll, i).adjustment,
                             g_array_index(scrolls, Scroll, i).value);
  gtk_widget_queue_resize(subject);
  gtk_root_set_focus(gtk_widget_get_root(subject), focus);
  return gtk_snapshot_free_to_node(snapshot);
}

static GdkTexture *take_texture(cairo_surface_t *surface) {
  cairo_surface_flush(surface);
  int height = cairo_image_surface_get_height(surface);
  gsize stride = (gsize)cairo_image_surface_get_stride(surface);
  g_autoptr(GBytes) pixels =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * (gsize)height,
                                 (GDestroyNotify)cairo_surface_destroy, surface);
  return gdk_memory_texture_new(cairo_image_surface_get_width(surface), height, GDK_MEMORY_DEFAULT,
                                pixels, stride);
}

/* At twice the size where that fits, so that it stays sharp on a slide. NULL after a message. */
static GdkTexture *take_picture(GtkWidget *subject, const char *title) {
  GtkAllocation area;
  GskRenderNode *node = record(subject, &area);
  if (!node) {
    ms_dialog_tell(subject, _("Could Not Make the Picture"),
                   _("A picture holds at most 32,000 pixels a side, and 64 million in all."));
    return NULL;
  }
  g_autoptr(PangoLayout) heading = gtk_widget_create_pango_layout(subject, title);
  g_autoptr(PangoAttrList) bold = pango_attr_list_new();
  pango_attr_list_insert(bold, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes(heading, bold);
  pango_layout_set_width(heading, area.width * PANGO_SCALE);
  pango_layout_set_height(heading, -3);
  pango_layout_set_ellipsize(heading, PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment(heading, PANGO_ALIGN_CENTER);
  int top = 0;
  if (title)
    pango_layout_get_pixel_size(heading, NULL, &top);

  area.width += 2 * MARGIN;
  area.height += 2 * MARGIN + top;
  int scale = fits(area, 2) ? 2 : 1;
  cairo_surface_t *surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width * scale, area.height * scale);
  cairo_surface_set_device_scale(surface, scale, scale);
  cairo_t *cr = cairo_create(surface);
  ms_draw_use(cr, ms_theme_get()->background, 1);
  cairo_paint(cr);
  cairo_translate(cr, MARGIN, MARGIN);
  ms_draw_use(cr, ms_theme_get()->text, 1);
  pango_cairo_show_layout(cr, heading);
  cairo_translate(cr, 0, top);
  gsk_render_node_draw(node, cr);
  cairo_destroy(cr);
  gsk_render_node_unref(node);
  return take_texture(surface);
}

static ButtonState *state_of(GtkWidget *button) {
  return g_object_get_data(G_OBJECT(button), "ms-picture-button");
}

static void on_chosen(GtkWidget *button, const char *const *paths) {
  g_autoptr(GdkTexture) picture = g_steal_pointer(&state_of(button)->unsaved);
  g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(picture);
  g_autoptr(GError) error = NULL;
  if (!g_file_set_contents(paths[0], g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png),
                           &error))
    ms_dialog_tell(button, _("Could Not Save"), error->message);
}

static void save(GtkWidget *button, GdkTexture *picture, const char *title) {
  g_set_object(&state_of(button)->unsaved, picture);
  const char *whole = title ? title : _("Chart");
  g_autofree char *stem =
      g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), (glong)LONGEST_NAME));
  g_autofree char *name = g_strconcat(g_strdelimit(stem, "/\\:*?\"<>|\n", ' '), ".png", NULL);
  MsChooser chooser = {MS_CHOOSE_SAVE, _("Save as Picture"), .name = name, .filter_name = "PNG",
                       .suffixes = "png"};
  ms_dialog_choose(button, &chooser, on_chosen);
}

static void on_activate(GSimpleAction *action, GVariant *parameter, gpointer button) {
  const ButtonState *state = state_of(button);
  if (!gtk_widget_get_mapped(state->subject))
    return;
  g_autofree char *title = state->dup_title ? state->dup_title(state->subject) : NULL;
  g_autoptr(GdkTexture) picture = take_picture(state->subject, title);
  if (picture && g_str_equal(g_action_get_name(G_ACTION(action)), "copy"))
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(button), picture);
  else if (picture)
    save(button, picture, title);
}

static void follow_subject(GtkWidget *button) {
  gtk_widget_set_sensitive(button, gtk_widget_get_mapped(state_of(button)->subject));
}

static void state_free(gpointer state) {
  g_clear_object(&((ButtonState *)state)->unsaved);
  g_free(state);
}

GtkWidget *ms_picture_button_new(GtkWidget *subject, MsPictureTitleFunc dup_title) {
  g_autoptr(GMenu) menu = g_menu_new();
  g_menu_append(menu, _("_Copy Picture"), "picture.copy");
  g_menu_append(menu, _("_Save as Picture…"), "picture.save");
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "camera-photo-symbolic", "menu-model", menu,
                   "tooltip-text", _("Copy or save as a picture"), "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class(button, "not-pictured");
  ms_popover_return_focus(gtk_menu_button_get_popover(GTK_MENU_BUTTON(button)));
  g_object_set_data_full(G_OBJECT(button), "ms-picture-button",
                         g_memdup2(&(ButtonState){subject, dup_title}, sizeof(ButtonState)),
                         state_free);

  static const GActionEntry ACTIONS[] = {{"copy", on_activate}, {"save", on_activate}};
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(actions), ACTIONS, G_N_ELEMENTS(ACTIONS), button);
  gtk_widget_insert_action_group(button, "picture", G_ACTION_GROUP(actions));
  GConnectFlags flags = G_CONNECT_SWAPPED | G_CONNECT_AFTER;
  g_signal_connect_object(subject, "map", G_CALLBACK(follow_subject), button, flags);
  g_signal_connect_object(subject, "unmap", G_CALLBACK(follow_subject), button, flags);
  follow_subject(button);
  return button;
}
