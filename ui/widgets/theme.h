/* Colours for custom-drawn widgets, in light, dark and high contrast. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

enum { MS_N_SERIES_COLORS = 8 };

/* All are opaque, and every text colour is readable on both backgrounds. */
typedef struct {
  bool dark, high_contrast;
  GdkRGBA background;        /* a view's */
  GdkRGBA header_background; /* the window's: headers, gutters and margins */
  GdkRGBA text, dim_text;
  GdkRGBA line, strong_line; /* between cells; around regions */
  GdkRGBA accent;            /* for text and thin lines */
  GdkRGBA accent_fill, on_accent_fill;
  GdkRGBA error, warning, success;    /* for text and marks */
  GdkRGBA series[MS_N_SERIES_COLORS]; /* for charts */
} MsTheme;

/* The present colours. Cheap enough for each frame; do not keep the pointer. */
const MsTheme *ms_theme_get(void);

/* The same with deeper inks, for text on a cell's colour or heat. */
const MsTheme *ms_theme_get_on_wash(void);

/* A colour of the project's, made lighter if it would sink into the dark theme's background. */
guint32 ms_theme_visible_rgb(guint32 rgb);

/* Redraws `widget` whenever the colours change, for as long as it lives. */
void ms_theme_watch(GtkWidget *widget);

/* A translucent wash for a figure, from blue at -1, the lowest, through nothing to orange at 1. */
GdkRGBA ms_theme_heat(double heat);

GdkRGBA ms_rgba_with_alpha(GdkRGBA color, float alpha);
GdkRGBA ms_rgba_mix(GdkRGBA from, GdkRGBA to, float share); /* 0 is `from`, 1 is `to` */
GdkRGBA ms_rgba_from_rgb(guint32 rgb);                      /* 0xRRGGBB */
