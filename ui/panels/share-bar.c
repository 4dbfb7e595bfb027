#include "ui/panels/share-bar.h"

#include "ui/widgets/popups.h"
#include "ui/widgets/theme.h"

#include <glib/gi18n.h>
#include <math.h>

enum { GAP = 2, PADDING = 6, MIN_LABEL_WIDTH = 48, MAX_LISTED = 30 };

struct _MsShareBar {
  GtkWidget parent_instance;
  GArray *shares;
};

G_DEFINE_FINAL_TYPE(MsShareBar, ms_share_bar, GTK_TYPE_WIDGET)

static const char *breed_name(const MsSlotShare *share) {
  return share->breed ? share->breed : _("no breed");
}

static void draw_text(GtkSnapshot *snapshot, PangoLayout *layout, float x,
                      const graphene_rect_t *part) {
  /* By the baseline, because Hangul's fallback font sits lower. */
  float y =
      roundf(part->size.height * 0.7F) - (float)PANGO_PIXELS(pango_layout_get_baseline(layout));
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(part->origin.x + x, y));
  gtk_snapshot_append_layout(snapshot, layout, &ms_theme_get()->text);
  gtk_snapshot_restore(snapshot);
}

static void draw_label(GtkWidget *widget, GtkSnapshot *snapshot, const MsSlotShare *share,
                       const graphene_rect_t *part) {
  g_autofree char *percent = g_strdup_printf("%.0f%%", share->percent);
  g_autoptr(PangoLayout) number = gtk_widget_create_pango_layout(widget, percent);
  int width = 0, room = (int)part->size.width - 2 * PADDING;
  pango_layout_get_pixel_size(number, &width, NULL);
  if (width > room + PADDING)
    return;
  int name_room = room - width - PADDING, name_width = 0;
  g_autoptr(PangoLayout) name = gtk_widget_create_pango_layout(widget, breed_name(share));
  pango_layout_set_single_paragraph_mode(name, TRUE);
  pango_layout_get_pixel_size(name, &name_width, NULL);
  /* The sheet below has the numbers too, so a whole name comes first. */
  if (name_width > name_room && name_width <= room + PADDING) {
    draw_text(snapshot, name, floorf((part->size.width - (float)name_width) / 2), part);
    return;
  }
  if (name_room < MIN(name_width, MIN_LABEL_WIDTH)) {
    draw_text(snapshot, number, floorf((part->size.width - (float)width) / 2), part);
    return;
  }
  pango_layout_set_ellipsize(name, PANGO_ELLIPSIZE_END);
  pango_layout_set_width(name, name_room * PANGO_SCALE);
  draw_text(snapshot, name, PADDING, part);
  draw_text(snapshot, number, (float)(PADDING + room - width), part);
}

static void ms_share_bar_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  const GArray *shares = MS_SHARE_BAR(widget)->shares;
  const MsTheme *theme = ms_theme_get();
  float width = (float)gtk_widget_get_width(widget) + GAP,
        height = (float)gtk_widget_get_height(widget);
  float left = 0;
  double sum = 0;
  for (guint i = 0; shares && i < shares->len; i++) {
    const MsSlotShare *share = &g_array_index(shares, MsSlotShare, i);
    sum += share->percent;
    float right = roundf((float)sum / 100 * width);
    if (right == left)
      continue;
    graphene_rect_t part = GRAPHENE_RECT_INIT(left, 0, MAX(1, right - left - GAP), height);
    GdkRGBA color = theme->series[i % MS_N_SERIES_COLORS];
    GdkRGBA tint = ms_rgba_mix(theme->background, color, 0.3F);
    gtk_snapshot_append_color(snapshot, &tint, &part);
    gtk_snapshot_append_color(snapshot, &color,
                              &GRAPHENE_RECT_INIT(left, height - 2, part.size.width, 2));
    if (part.size.width >= MIN_LABEL_WIDTH)
      draw_label(widget, snapshot, share, &part);
    left = right;
  }
}

void ms_share_bar_set(MsShareBar *self, GArray *shares) {
  g_clear_pointer(&self->shares, g_array_unref);
  self->shares = g_array_ref(shares);
  g_autoptr(GString) words = g_string_new(NULL);
  for (guint i = 0; i < MIN(shares->len, MAX_LISTED); i++) {
    const MsSlotShare *share = &g_array_index(shares, MsSlotShare, i);
    g_string_append_printf(words, "%s%s: %.3g%%", i ? "\n" : "", breed_name(share), share->percent);
  }
  if (shares->len > MAX_LISTED)
    g_string_append(words, "\n…");
  ms_widget_set_tooltip(GTK_WIDGET(self), words->str);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, words->str,
                                 -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void ms_share_bar_finalize(GObject *object) {
  g_clear_pointer(&MS_SHARE_BAR(object)->shares, g_array_unref);
  G_OBJECT_CLASS(ms_share_bar_parent_class)->finalize(object);
}

static void ms_share_bar_class_init(MsShareBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ms_share_bar_finalize;
  widget_class->snapshot = ms_share_bar_snapshot;
  gtk_widget_class_set_css_name(widget_class, "sharebar");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void ms_share_bar_init(MsShareBar *self) {
  ms_theme_watch(GTK_WIDGET(self));
}
