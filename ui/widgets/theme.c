#include "ui/widgets/theme.h"

#include <adwaita.h>

/* libadwaita's named colours cannot be read in the same way across its versions, so these repeat
 * them, with the text colours deepened where Adwaita's are too faint for small type. */
typedef struct {
  guint32 background, header_background, text, accent, error, warning, success;
  guint32 series[MS_N_SERIES_COLORS];
} Palette;

static const Palette LIGHT = {
    0xffffff, 0xf6f5f4,
    0x2e2e32, 0x1a5fb4,
    0xc01c28, 0x8f5f00,
    0x1a7544, {0x1c71d8, 0xe66100, 0x26a269, 0x9141ac, 0xc01c28, 0x0f8b99, 0xb5835a, 0x77767b}};

static const Palette DARK = {
    0x1e1e1e, 0x2a2a2a,
    0xf2f2f2, 0x78aeed,
    0xff7b63, 0xf8e45c,
    0x8ff0a4, {0x62a0ea, 0xffa348, 0x57e389, 0xdc8add, 0xf66151, 0x5bc8d6, 0xcdab8f, 0xc0bfbc}};

GdkRGBA ms_rgba_with_alpha(GdkRGBA color, float alpha) {
  color.alpha = alpha;
  return color;
}

GdkRGBA ms_rgba_mix(GdkRGBA from, GdkRGBA to, float share) {
  return (GdkRGBA){
      from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
      from.blue + (to.blue - from.blue) * share, from.alpha + (to.alpha - from.alpha) * share};
}

GdkRGBA ms_rgba_from_rgb(guint32 rgb) {
  return (GdkRGBA){(float)(rgb >> 16 & 0xff) / 255, (float)(rgb >> 8 & 0xff) / 255,
                   (float)(rgb & 0xff) / 255, 1};
}

static MsTheme build_theme(bool dark, bool high_contrast, bool on_wash) {
  const Palette *palette = dark ? &DARK : &LIGHT;
  GdkRGBA background = ms_rgba_from_rgb(palette->background);
  GdkRGBA text = ms_rgba_from_rgb(!high_contrast ? palette->text : dark ? 0xffffff : 0x000000);
  float deepen = on_wash ? 0.35F : high_contrast ? 0.25F : 0;
  float dim = on_wash ? 0.8F : high_contrast ? 0.76F : dark ? 0.65F : 0.69F;
  MsTheme theme = {
      .dark = dark,
      .high_contrast = high_contrast,
      .background = background,
      .header_background = ms_rgba_from_rgb(palette->header_background),
      .text = text,
      .dim_text = ms_rgba_mix(background, text, dim),
      .line = ms_rgba_mix(background, text, high_contrast ? 0.45F : 0.1F),
      .strong_line = ms_rgba_mix(background, text, high_contrast ? 0.7F : 0.22F),
      .accent = ms_rgba_mix(ms_rgba_from_rgb(palette->accent), text, deepen),
      .accent_fill = ms_rgba_from_rgb(high_contrast ? 0x1a5fb4 : 0x1c71d8),
      .on_accent_fill = ms_rgba_from_rgb(0xffffff),
      .error = ms_rgba_mix(ms_rgba_from_rgb(palette->error), text, deepen),
      .warning = ms_rgba_mix(ms_rgba_from_rgb(palette->warning), text, deepen),
      .success = ms_rgba_mix(ms_rgba_from_rgb(palette->success), text, deepen),
  };
  for (guint i = 0; i < MS_N_SERIES_COLORS; i++)
    theme.series[i] = ms_rgba_mix(ms_rgba_from_rgb(palette->series[i]), text, deepen);
  return theme;
}

static const MsTheme *keep_current(MsTheme *theme, bool on_wash) {
  AdwStyleManager *style = adw_style_manager_get_default();
  bool dark = adw_style_manager_get_dark(style);
  bool high_contrast = adw_style_manager_get_high_contrast(style);
  if (theme->text.alpha == 0 || theme->dark != dark || theme->high_contrast != high_contrast)
    *theme = build_theme(dark, high_contrast, on_wash);
  return theme;
}

const MsTheme *ms_theme_get(void) {
  static MsTheme theme;
  return keep_current(&theme, false);
}

const MsTheme *ms_theme_get_on_wash(void) {
  static MsTheme theme;
  return keep_current(&theme, true);
}

/* Every channel gains the same, which keeps the hue, and a darker colour stays the darker. */
guint32 ms_theme_visible_rgb(guint32 rgb) {
  enum { BRIGHT_ENOUGH = 140 };
  int parts[] = {(int)(rgb >> 16 & 0xff), (int)(rgb >> 8 & 0xff), (int)(rgb & 0xff)};
  int lack = BRIGHT_ENOUGH - (21 * parts[0] + 72 * parts[1] + 7 * parts[2]) / 100;
  if (lack <= 0 || !ms_theme_get()->dark)
    return rgb;
  guint32 lighter = 0;
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    lighter = lighter << 8 | (guint32)MIN(parts[i] + lack * 4 / 5, 0xff);
  return lighter;
}

void ms_theme_watch(GtkWidget *widget) {
  g_signal_connect_object(adw_style_manager_get_default(), "notify",
                          G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

/* Most colour-blind people can tell these two apart. */
GdkRGBA ms_theme_heat(double heat) {
  return heat > 0 ? ms_rgba_with_alpha(ms_rgba_from_rgb(0xff7800), (float)heat * 0.34F)
                  : ms_rgba_with_alpha(ms_rgba_from_rgb(0x3584e4), (float)heat * -0.3F);
}
